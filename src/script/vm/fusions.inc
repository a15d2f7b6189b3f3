// Runs of instructions that the interpreter does with one dispatch. Each is listed by its parts, which are named in
// vm/steps.hpp. The code itself is left as it was, so a jump into the middle of a run, an error, a save and the
// explorer all see the plain instructions. Only the last part may be a call, a return or a jump that is always taken.

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these take names.
#define THEN_TEST(first) \
    FUSION2(first, JumpIf) FUSION2(first, JumpUnless) FUSION2(first, JumpUnlessEqualK) FUSION2(first, JumpUnlessLess) \
    FUSION2(first, JumpUnlessLessK) FUSION2(first, JumpUnlessMoreK)
#define THEN_SUM(first) \
    FUSION2(first, Add) FUSION2(first, Subtract) FUSION2(first, Multiply) FUSION2(first, AddK) FUSION2(first, MultiplyK)
#define THEN_STORE(first) FUSION2(first, SetMember) FUSION2(first, SetIndex) FUSION2(first, SetGlobal)
#define THEN_LOOP(first) FUSION2(first, StepUp) FUSION2(first, StepUpK) FUSION2(first, Each)
#define UPDATE(get, set) FUSION3(get, Add, set) FUSION3(get, AddK, set) FUSION3(get, SubtractK, set)
// NOLINTEND(bugprone-macro-parentheses)

// x.y += z
UPDATE(GetMember, SetMember) UPDATE(GetGlobal, SetGlobal) UPDATE(GetIndex, SetIndex)
FUSION3(GetMember, GetMember, Add) FUSION3(GetMember, GetMember, Subtract) FUSION3(GetMember, GetMember, Multiply)
FUSION3(Multiply, Multiply, Add) FUSION3(MultiplyK, Add, SetMember)

// The ends and starts of loops, and push(x, y) as a statement.
FUSION3(Push, Load, StepUp) FUSION3(Push, Load, StepUpK) FUSION3(Load, Push, Load) FUSION2(Push, Load)
FUSION2(Add, LoopIfLess) FUSION2(AddK, LoopIfLess) FUSION2(SetIndex, StepDownK) FUSION3(Move, Load, Load)
THEN_LOOP(Add) THEN_LOOP(AddK) THEN_LOOP(SetMember) THEN_LOOP(SetIndex) THEN_LOOP(SetGlobal)
FUSION2(Load, JumpUnlessLess) FUSION2(Load, JumpUnlessLessK) FUSION2(AddK, Jump) FUSION2(Load, Jump)

// Conditions.
THEN_TEST(GetMember) THEN_TEST(GetIndex) THEN_TEST(GetGlobal) FUSION2(ModuloK, JumpUnlessEqualK)
FUSION2(Length, LoopIfLess) FUSION2(Length, JumpUnlessLess)

// Sums and assignments.
THEN_SUM(GetMember) THEN_SUM(GetIndex) THEN_SUM(GetGlobal) THEN_SUM(Multiply)
FUSION2(GetMember, Divide) FUSION2(GetGlobal, Modulo) FUSION2(MultiplyK, Add) FUSION2(MultiplyK, AddK)
FUSION2(MultiplyK, ModuloK) FUSION2(Add, ModuloK) FUSION2(AddK, ModuloK) FUSION2(Add, Add) FUSION2(Length, Add)
THEN_STORE(Load) THEN_STORE(Add) THEN_STORE(AddK) FUSION2(Subtract, SetMember) FUSION2(ModuloK, SetGlobal)

// Paths to a value.
FUSION2(GetIndex, GetMember) FUSION2(GetIndex, GetIndex) FUSION2(GetIndex, SetIndex) FUSION2(GetMember, GetMember)
FUSION2(GetMember, GetIndex) FUSION2(GetGlobal, GetIndex) FUSION2(GetGlobal, GetMember) FUSION2(Load, GetIndex)
FUSION2(Add, GetIndex) FUSION2(AddK, GetIndex) FUSION2(SubtractK, GetIndex) FUSION2(ModuloK, GetIndex)

// Arguments, calls and returns.
FUSION2(Load, Load) FUSION2(Move, Move) FUSION2(Move, Load) FUSION2(Load, Move) FUSION2(Load, Wait)
FUSION2(Move, CallKnown) FUSION2(Load, CallKnown) FUSION2(AddK, CallKnown) FUSION2(SubtractK, CallKnown)
FUSION2(GetMember, CallKnown) FUSION2(GetIndex, CallKnown) FUSION2(Move, Call) FUSION3(GetMember, Move, Call)
FUSION2(Add, Return) FUSION2(Multiply, Return) FUSION2(GetMember, Return) FUSION2(SetMember, ReturnK)
FUSION2(JumpUnlessLessK, Return) FUSION2(JumpUnlessEqualK, Return)
// clang-format on

#undef THEN_TEST
#undef THEN_SUM
#undef THEN_STORE
#undef THEN_LOOP
#undef UPDATE
