#include "script/compiler/generator.hpp"

// Every loop tests at the bottom, and its one backward jump goes to the start of its body. A fiber that runs out of
// budget there is thus at the start of a statement, which a save can name.
namespace troupe::script {

namespace {

/// The one step of `a < b` and the like, or null.
const Expr* onlyStep(const Expr* expression, Tok op) {
    const bool single = expression && expression->kind == Expr::Kind::Binary && expression->items.size() == 1;
    return single && expression->items[0]->op == op ? expression->items[0] : nullptr;
}

} // namespace

Generator::Jumps Generator::loopBody(const syntax::Block& body) {
    frame_.loops.push_back({{}, {}, frame_.withs});
    block(body);
    Looping ended = std::move(frame_.loops.back());
    frame_.loops.pop_back();
    land(ended.continues);
    return std::move(ended.breaks);
}

void Generator::leaveLoop(const syntax::Simple& each) {
    const bool breaks = each.kind == Stmt::Kind::Break;
    if (frame_.loops.empty())
        return report_.error(each.position, cat("'", breaks ? "break" : "continue", "' can only be used in a loop"));
    Looping& looping = frame_.loops.back();
    endWiths(each.position, looping.withs);
    (breaks ? looping.breaks : looping.continues).push_back(emit(each.position, Op::Jump));
}

bool Generator::loop(const syntax::Loop& each) {
    const BlockScope scope(*this);
    if (each.over) {
        eachLoop(each);
        return true;
    }
    if (each.start) anyStatement(*each.start);
    if (unit_.options.optimise && !unit_.options.watching && countingLoop(each)) return true;

    const bool endless = !each.condition || unit_.fold(*each.condition).value_or(Value{}).isTrue();
    const Address enter = endless ? 0 : emit(each.position, Op::Jump);
    const Address body = here();
    Jumps exits = loopBody(*each.body);
    const bool flows = !endless || !exits.empty();
    if (each.step) discard(*each.step);
    if (!endless) land({enter});
    if (const Expr* less = onlyStep(each.condition, Tok::Less); less && unit_.options.optimise) {
        const Temporaries temporaries(*this);
        const Register left = operand(*each.condition->left, less->assigns);
        aim(emit(less->position, Op::LoopIfLess, left, operand(*less->left)), body);
    } else {
        if (!endless) branch(*each.condition, false, exits);
        aim(emit(each.position, Op::Loop), body);
    }
    land(exits);
    return flows;
}

// `i < n; i += 1` and `i > 0; i -= 1` take one instruction a turn.
bool Generator::countingLoop(const syntax::Loop& each) {
    if (!each.step || each.step->kind != Expr::Kind::Assign) return false;
    const bool up = each.step->op == Tok::PlusAssign;
    const Expr* test = onlyStep(each.condition, up ? Tok::Less : Tok::More);
    const SlotId counter = localOf(*each.step->left);
    if (!test || !counter || (!up && each.step->op != Tok::MinusAssign) || localOf(*each.condition->left) != counter ||
        !locals_[counter.index].fixed.empty() || unit_.fold(*each.step->items[0]).value_or(Value{}).asNumber() != 1)
        return false;
    const Value limit = unit_.fold(*test->left).value_or(Value{});
    const SlotId limitSlot = up ? localOf(*test->left) : SlotId{};
    if (!limit.isNumber() && !limitSlot) return false;

    const Address skip = comparison(*test, read(counter), false);
    const Address body = here();
    Jumps exits = loopBody(*each.body);
    const Op op = limitSlot ? Op::StepUp : up ? Op::StepUpK : Op::StepDownK;
    aim(emit(test->position, op, read(counter), limitSlot ? read(limitSlot) : constant(limit)), body);
    exits.push_back(skip);
    land(exits);
    return true;
}

void Generator::eachLoop(const syntax::Loop& each) {
    const Position position = each.over->position;
    Register items = 0;
    {
        const Temporaries temporaries(*this);
        items = pushed(*each.over);
        pushed(position, Value::number(0));
        pushed(position, {});
    }
    for (const char* part : {" array)", " index)"}) {
        const SlotId hidden = declareLocal(hiddenNames_.emplace_back(cat("(", each.variable.text, part)), position);
        program_.slots[hidden.index].deadFrom = ~0U;
    }
    declareLocal(each.variable.text, each.variable.position);
    const Address enter = emit(position, Op::Jump);
    const Address body = here();
    const Jumps exits = loopBody(*each.body);
    land({enter});
    aim(emit(position, Op::Each, items), body);
    land(exits);
}

} // namespace troupe::script
