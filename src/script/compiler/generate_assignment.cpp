#include "script/compiler/generator.hpp"

namespace troupe::script {

ThingId Generator::knownThing(const Expr& expression) {
    const SlotId local = localOf(expression);
    if (!local) return unit_.fold(expression).value_or(Value{}).asThing();
    const ThingId owner = outermost().owner;
    if (!locals_[local.index].isSelf || !owner) return {};
    return program_[owner].kind == Vocabulary::castKind || program_.kindOf(owner).lendsHandlers ? ThingId{} : owner;
}

GlobalId Generator::globalOf(const Expr& expression) {
    if (expression.kind == Expr::Kind::Member) {
        const ThingId owner = knownThing(*expression.left);
        return owner ? lookUp(program_[owner].variables, expression.text) : GlobalId{};
    }
    const Symbol symbol = expression.kind == Expr::Kind::Name ? unit_.resolve(expression.text) : Symbol{};
    return symbol.kind == Symbol::Kind::Global ? GlobalId{symbol.index} : GlobalId{};
}

void Generator::checkMember(const Expr& access, const Expr* assigned) {
    const ThingId id = knownThing(*access.left);
    if (!id || program_.gaugeOf(id, access.text)) return;
    const Thing& thing = program_[id];
    const Kind& kind = program_.kindOf(id);
    const Property* property = findNamed(kind.properties, access.text);
    const Field* field = findNamed(kind.fields, access.text);
    const bool fixed = access.text == "cast" || program_.thingNames.contains(cat(thing.fullName, ".", access.text));
    if (!property && !field && !fixed) {
        Suggester nearest(access.text);
        for (const Property& each : kind.properties) nearest.offer(each.name);
        for (const Field& each : kind.fields) nearest.offer(each.name);
        for (const ThingId child : thing.children) nearest.offer(program_[child].name);
        for (const Global& global : program_.globals)
            if (!report_.full() && global.name.starts_with(thing.fullName + "."))
                nearest.offer(global.name.substr(thing.fullName.size() + 1));
        return report_.error(access.position, cat(thing.name, " has no member '", access.text, "'"),
                             kind.command(access.text) ? "add () to start the command" : nearest.hint());
    }
    if (!assigned) return;
    if (property ? !property->set : !field || !field->assignable)
        return report_.error(access.position, cat(thing.name, ".", access.text, " cannot be assigned"));
    const Type type = property ? property->type : field->type;
    if (const auto value = unit_.fold(*assigned); value && !program_.accepts(type, *value))
        report_.error(assigned->position,
                      cat("'", access.text, "' must be ", describe(type), ", not ", unit_.described(*value)));
}

void Generator::access(const Expr& accessed, bool sets, Register value, Register owner) {
    if (!sets) unit_.membersRead.insert(accessed.text);
    if (const auto guess = unit_.memberGuesses.find(accessed.text); guess != unit_.memberGuesses.end())
        emit(accessed.position, sets ? Op::SetMember : Op::GetMember, value, owner, guess->second);
    else
        emit(accessed.position, sets ? Op::SetNamed : Op::GetNamed, value, owner,
             constant(program_.intern(accessed.text)));
}

void Generator::member(const Expr& expression, Register target) {
    const Expr& owner = *expression.left;
    if (const GlobalId global = globalOf(expression)) {
        unit_.globalsRead.insert(global.index);
        emit(expression.position, Op::GetGlobal, target, global.index);
    } else if (owner.kind == Expr::Kind::Name && unit_.resolve(owner.text).kind == Symbol::Kind::Enum) {
        report_.error(expression.position, cat(owner.text, " has no member '", expression.text, "'"));
    } else {
        checkMember(expression, nullptr);
        access(expression, false, target, operand(owner));
    }
}

Register Generator::assignLocal(const Expr& assignment, SlotId slot) {
    const Expr& value = *assignment.items[0];
    const Register where = program_[slot].where;
    if (const std::string_view why = locals_[slot.index].fixed; !why.empty())
        report_.error(assignment.left->position, cat("'", assignment.left->text, "' cannot be assigned: ", why),
                      assignment.left->text == "self" ? "" : "share a global, a struct or an array instead");
    if (assignment.op == Tok::Assign) {
        into(value, where);
    } else {
        // Counting something up is not a use of it.
        const bool wasRead = locals_[slot.index].read;
        const Register old = operand(*assignment.left, value.assigns);
        locals_[slot.index].read = wasRead;
        arithmetic(assignment.op, assignment.position, where, old, value);
    }
    return where;
}

Register Generator::assign(const Expr& assignment) {
    const Expr& target = *assignment.left;
    const Expr& value = *assignment.items[0];
    if (const SlotId local = localOf(target)) return assignLocal(assignment, local);

    const GlobalId global = globalOf(target);
    Register owner = 0;
    Register key = 0;
    if (!global && (target.kind == Expr::Kind::Index || (target.kind == Expr::Kind::Member && !unit_.fold(target)))) {
        if (target.kind == Expr::Kind::Member) checkMember(target, &value);
        owner = operand(*target.left, target.assigns || value.assigns);
        if (target.kind == Expr::Kind::Index) key = operand(*target.items[0], value.assigns);
    } else if (!global) {
        const std::optional<Value> known = target.kind == Expr::Kind::Name ? unit_.fold(target) : std::nullopt;
        if (known)
            report_.error(target.position, cat(unit_.described(*known), " cannot be assigned"));
        else if (target.kind == Expr::Kind::Name)
            name(target, temporary());
        else if (target.kind != Expr::Kind::Error)
            report_.error(assignment.position, "only a variable, a member or an element can be assigned",
                          "to compare, write ==");
        return pushed(value);
    }

    const auto transfer = [&](bool sets, Register held) {
        if (global)
            emit(target.position, sets ? Op::SetGlobal : Op::GetGlobal, held, global.index);
        else if (target.kind == Expr::Kind::Index)
            emit(target.position, sets ? Op::SetIndex : Op::GetIndex, held, owner, key);
        else
            access(target, sets, held, owner);
    };
    Register result = 0;
    if (assignment.op == Tok::Assign) {
        result = operand(value);
    } else {
        result = temporary();
        transfer(false, result);
        hold(result);
        arithmetic(assignment.op, assignment.position, result, result, value);
    }
    transfer(true, result);
    if (unit_.options.watching) emit(assignment.position, Op::Watch);
    return result;
}

} // namespace troupe::script
