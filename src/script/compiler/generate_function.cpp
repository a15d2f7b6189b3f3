#include "script/compiler/generator.hpp"

#include <algorithm>

namespace troupe::script {

namespace {

constexpr std::string_view fixedInAsync = "an 'async' block has only a copy of it";
constexpr std::string_view fixedInEntry = "an entry of a section has only a copy of it";

} // namespace

void Generator::program() {
    emit({}, Op::Finish);
    for (const Stmt* each : unit_.main)
        if (each->kind == Stmt::Kind::Let) initializer(each->as<syntax::Let>(), unit_.globalLets.at(each));
    mainFunction();
    for (const Unit::Group& each : unit_.groups) group(each);
    for (const Unit::Body& body : unit_.bodies) function(body.function, *body.declaration);
    for (const Local& local : locals_)
        if (!local.read) report_.warn(local.position, cat("'", local.name, "' is never read"));
    for (Instruction& instruction : program_.code)
        if (instruction.op == Op::CallKnown) instruction.c = program_.functions[instruction.b].entry;
}

void Generator::function(FunctionId id, const syntax::FunctionDecl& declaration) {
    unit_.inPrelude = program_[id].role == Function::Role::Internal;
    unit_.context = program_[id].owner;
    Frame outer = beginFunction(id);
    const Position position = declaration.position;
    const bool handles = declaration.role == Function::Role::Handler;
    if (handles) {
        const SlotId self = declareLocal("self", position);
        locals_[self.index].fixed = "it is the thing that has the event";
        locals_[self.index].isSelf = true;
        declareLocal("(arguments)", position);
        // `pass` reads both.
        for (SlotId slot = frame_.scope; slot; slot = program_[slot].outer) program_.slots[slot.index].deadFrom = ~0U;
    } else {
        for (const syntax::Name& parameter : declaration.parameters) declareLocal(parameter.text, parameter.position);
    }
    {
        const InNode node(*this, NodeKind::Block, 0, position);
        if (declaration.role == Function::Role::Scene) emit(position, Op::EnterScene, 0, id.index);
        for (std::uint32_t i = 0; handles && i < declaration.parameters.size(); ++i) {
            const syntax::Name& parameter = declaration.parameters[i];
            emit(parameter.position, Op::Argument, program_[declareLocal(parameter.text, parameter.position)].where, 1,
                 i);
        }
        const BlockScope scope(*this);
        statements(*declaration.body);
        leaveFunction(declaration.body->end, nullptr);
    }
    endFunction(std::move(outer));
    unit_.context = {};
    unit_.inPrelude = false;
}

void Generator::mainFunction() {
    const Position start = program_.sources.entries().front().first;
    auto& body = unit_.arena.make<syntax::Block>(start);
    body.statements = unit_.main;
    body.end = {static_cast<std::uint32_t>(program_.sources.entries().front().file.text.size())};
    if (std::any_of(program_.functions.begin(), program_.functions.end(),
                    [](const Function& each) { return each.event == "open"; })) {
        auto& open = unit_.arena.make<Stmt>(start);
        open.kind = Stmt::Kind::Open;
        // A cast's `open` may read the globals at the top of the story.
        body.statements.insert(std::find_if(body.statements.begin(), body.statements.end(),
                                            [](const Stmt* each) { return each->kind != Stmt::Kind::Let; }),
                               &open);
    }
    program_.main = unit_.addFunction("(main)", Function::Role::Main, start);
    Frame outer = beginFunction(program_.main);
    {
        const InNode node(*this, NodeKind::Block, 0, start);
        statements(body);
        leaveFunction(body.end, nullptr);
    }
    endFunction(std::move(outer));
}

// Each global that is worked out has a function of its own, so that `--start` and loading can define it without
// running the rest of the main function.
void Generator::initializer(const syntax::Let& let, Unit::GlobalLet declared) {
    unit_.context = declared.owner;
    unit_.user = {};
    const std::uint32_t index = declared.global.index;
    if (const auto value = let.value ? unit_.fold(*let.value) : Value{}) {
        program_.globals[index].initial = *value;
        // A thing is there from the start wherever it is declared, and so is its state.
        program_.globals[index].preset = static_cast<bool>(declared.owner);
    } else {
        const FunctionId id =
            unit_.addFunction("let " + program_.globals[index].name, Function::Role::Internal, let.position);
        program_.globals[index].initializer = id;
        for (const std::string& former : program_.globals[index].formerNames)
            program_.functions[id.index].formerNames.push_back("let " + former);
        Frame outer = beginFunction(id);
        {
            const InNode root(*this, NodeKind::Block, 0, let.position);
            {
                const InNode node(*this, NodeKind::Let, let.fingerprint, let.position);
                const Temporaries temporaries(*this);
                emit(let.position, Op::DefineGlobal, operand(*let.value), index);
            }
            const InNode end(*this, NodeKind::End, 0, let.position);
            leaveFunction(let.position, nullptr);
        }
        endFunction(std::move(outer));
    }
    unit_.context = {};
}

// A group is a scene that picks one of its members and goes there.
void Generator::group(const Unit::Group& members) {
    const Position position = program_[members.function].position;
    auto& picking = unit_.arena.make<syntax::Branches>(position);
    picking.kind = Stmt::Kind::Pick;
    for (const syntax::FunctionDecl* scene : members.members) {
        auto& target = unit_.arena.make<Expr>(scene->name.position);
        target.kind = Expr::Kind::Name;
        target.text = scene->name.text;
        auto& leave = unit_.arena.make<syntax::Simple>(target.position);
        leave.kind = Stmt::Kind::Goto;
        leave.value = &target;
        auto& body = unit_.arena.make<syntax::Block>(target.position);
        body.statements = {&leave};
        body.end = target.position;
        syntax::Arm& arm = picking.arms.emplace_back(scene->terms);
        arm.body = &body;
        arm.fingerprint = leave.fingerprint = body.digest = hashBytes(target.text);
    }
    auto& body = unit_.arena.make<syntax::Block>(position);
    body.statements = {&picking};
    body.end = position;
    auto& scene = unit_.arena.make<syntax::FunctionDecl>(position);
    scene.role = Function::Role::Scene;
    scene.body = &body;
    function(members.function, scene);

    availabilityTest(members.function, picking.arms);
    for (std::size_t i = 0; i < picking.arms.size(); ++i)
        if (const FunctionId member = program_.sceneNamed(members.members[i]->name.text))
            availabilityTest(member, {&picking.arms[i], 1});
}

void Generator::availabilityTest(FunctionId scene, std::span<const syntax::Arm> arms) {
    const Position position = program_[scene].position;
    const FunctionId test = unit_.addFunction("available " + program_[scene].name, Function::Role::Internal, position);
    program_.functions[scene.index].availability = test;
    Frame outer = beginFunction(test);
    {
        const InNode root(*this, NodeKind::Block, 0, position);
        for (const syntax::Arm& arm : arms) {
            const InNode node(*this, NodeKind::Branch, arm.fingerprint, arm.position);
            Jumps unavailable;
            availability(arm, unavailable);
            emit(arm.position, Op::ReturnK, 0, constant(Value::boolean(true)));
            land(unavailable);
        }
        const InNode end(*this, NodeKind::End, 0, position);
        emit(position, Op::ReturnK, 0, constant(Value::boolean(false)));
    }
    endFunction(std::move(outer));
}

// The block is a function, written in place, whose parameters are the enclosing locals that it mentions.
void Generator::asyncBlock(const Expr& expression, Register target, bool wantsHandle, std::optional<Value> cued) {
    const Position position = expression.position;
    std::vector<std::pair<std::string_view, SlotId>> captured;
    for (const std::string_view mention : expression.body->mentions)
        if (const Symbol symbol = unit_.resolve(mention); symbol.kind == Symbol::Kind::Local)
            captured.emplace_back(mention, SlotId{symbol.index});

    const FunctionId enclosing = program_[frame_.function].outermost;
    const FunctionId id = unit_.addFunction(program_[enclosing].name, Function::Role::Async, position);
    program_.functions[id.index].outermost = enclosing;
    program_.functions[id.index].parameters = static_cast<std::uint32_t>(captured.size());
    const Address over = emit(position, Op::Jump);
    Frame outer = beginFunction(id);
    for (const auto& [mention, original] : captured) {
        const SlotId copy = declareLocal(mention, position);
        locals_[copy.index].fixed = cued ? fixedInEntry : fixedInAsync;
        locals_[copy.index].isSelf = locals_[original.index].isSelf;
        program_.slots[copy.index].initial = program_[original].initial;
    }
    {
        // A section's entries are told apart by how they begin.
        const std::vector<const Stmt*>& inside = expression.body->statements;
        const InNode node(*this, NodeKind::AsyncBlock, cued && !inside.empty() ? inside[0]->fingerprint : 0, position);
        const BlockScope scope(*this);
        frame_.isSectionEntry = cued.has_value();
        if (cued) cue(position, *cued);
        statements(*expression.body);
        leaveFunction(expression.body->end, nullptr);
    }
    endFunction(std::move(outer));
    land({over});

    const Temporaries temporaries(*this);
    const Register window = callWindow(target);
    for (const auto& each : captured) move(position, temporary(), read(each.second));
    emitSite(position, Op::Spawn, window, id.index, wantsHandle ? 1 : 0);
    move(position, target, window);
}

void Generator::leaveFunction(Position position, const Expr* value) {
    const Temporaries temporaries(*this);
    const std::optional<Value> known = value ? folded(*value) : Value{};
    const Register result = known ? 0 : operand(*value);
    endWiths(position, 0);
    if (const GlobalId visits = program_[frame_.function].visits) emit(position, Op::Count, 0, visits.index);
    if (known)
        emit(position, Op::ReturnK, 0, constant(*known));
    else
        emit(position, Op::Return, result);
}

void Generator::callPrelude(Position position, std::string_view function) {
    const Temporaries temporaries(*this);
    emitSite(position, Op::CallKnown, temporary(), lookUp(program_.functionNames, function).index);
}

} // namespace troupe::script
