// The instruction manifest. The opcodes, the dispatch table and the disassembler all come from this list.
//
// The string gives the meaning of the operands a, b and c: R a register, K a constant, G a global, J a jump counted
// from the next instruction, F a function, S a struct, M a guess at a struct and member, N a number, T a shown text,
// C a chain, B a built-in function, P a pick, and - nothing.

INSTRUCTION(Finish, "---")   // The bottom frame of a fiber returns to this.
INSTRUCTION(Function, "NNF") // Stands before each function, with its parameter count and frame size. It never runs.

INSTRUCTION(Move, "RR-")
INSTRUCTION(Load, "RK-")
INSTRUCTION(GetGlobal, "RG-")
INSTRUCTION(SetGlobal, "RG-")
INSTRUCTION(DefineGlobal, "RG-")
INSTRUCTION(JumpIfDefined, "-GJ")
INSTRUCTION(Count, "-G-") // Adds one to a visit count or a once flag.

INSTRUCTION(Add, "RRR")
INSTRUCTION(Subtract, "RRR")
INSTRUCTION(Multiply, "RRR")
INSTRUCTION(Divide, "RRR")
INSTRUCTION(Modulo, "RRR")
INSTRUCTION(AddK, "RRK")
INSTRUCTION(SubtractK, "RRK")
INSTRUCTION(MultiplyK, "RRK")
INSTRUCTION(DivideK, "RRK")
INSTRUCTION(ModuloK, "RRK")
INSTRUCTION(Negate, "RR-")
INSTRUCTION(Not, "RR-")
INSTRUCTION(Join, "RRN") // A run of + that is known to be on text, made as one string.

INSTRUCTION(Jump, "--J")
INSTRUCTION(JumpIf, "R-J")
INSTRUCTION(JumpUnless, "R-J")
INSTRUCTION(JumpIfEqual, "RRJ")
INSTRUCTION(JumpUnlessEqual, "RRJ")
INSTRUCTION(JumpIfEqualK, "RKJ")
INSTRUCTION(JumpUnlessEqualK, "RKJ")
INSTRUCTION(JumpIfLess, "RRJ")
INSTRUCTION(JumpUnlessLess, "RRJ")
INSTRUCTION(JumpIfAtMost, "RRJ")
INSTRUCTION(JumpUnlessAtMost, "RRJ")
INSTRUCTION(JumpIfLessK, "RKJ")
INSTRUCTION(JumpUnlessLessK, "RKJ")
INSTRUCTION(JumpIfAtMostK, "RKJ")
INSTRUCTION(JumpUnlessAtMostK, "RKJ")
INSTRUCTION(JumpIfMoreK, "RKJ")
INSTRUCTION(JumpUnlessMoreK, "RKJ")
INSTRUCTION(JumpIfAtLeastK, "RKJ")
INSTRUCTION(JumpUnlessAtLeastK, "RKJ")
INSTRUCTION(Switch, "RN-") // Skips as many of the b jumps that follow as a says, or all of them.

// Only these go backwards, always to the start of a loop's body, and each spends one unit of the budget.
INSTRUCTION(Loop, "--J")
INSTRUCTION(LoopIfLess, "RRJ")
INSTRUCTION(StepUp, "RRJ") // a += 1, then loops while a < b.
INSTRUCTION(StepUpK, "RKJ")
INSTRUCTION(StepDownK, "RKJ") // a -= 1, then loops while a > b.
INSTRUCTION(Each, "R-J")      // The array is in a, the next index after it, and the element goes after that.

INSTRUCTION(NewArray, "RRN")
INSTRUCTION(Append, "RRN")
INSTRUCTION(NewStruct, "RRS")
INSTRUCTION(NewLine, "RRT")
INSTRUCTION(GetIndex, "RRR")
INSTRUCTION(SetIndex, "RRR") // b[c] = a
INSTRUCTION(GetMember, "RRM")
INSTRUCTION(SetMember, "RRM") // b.c = a
INSTRUCTION(GetNamed, "RRK")  // For a member that no struct has.
INSTRUCTION(SetNamed, "RRK")

// A call's arguments follow a, where they become the callee's first registers, and its result replaces a.
INSTRUCTION(Call, "RN-")
INSTRUCTION(CallKnown, "RFN") // c is the address of the function's header.
INSTRUCTION(CallBuiltin, "RNB")
INSTRUCTION(Invoke, "RNC")
INSTRUCTION(Return, "R--")
INSTRUCTION(ReturnK, "-K-")
INSTRUCTION(Length, "RR-")
INSTRUCTION(Push, "RR-")
INSTRUCTION(Floor, "RR-")
INSTRUCTION(Sqrt, "RR-")
INSTRUCTION(RandomFrom, "RRG") // The history of an array that is written out in the call is kept in a global.

INSTRUCTION(Print, "R--")
INSTRUCTION(Wait, "RR-")
INSTRUCTION(Spawn, "RFN") // Starts a fiber with the registers after a. When c is 1, a gets its handle.
INSTRUCTION(LastSpeaker, "R--")
INSTRUCTION(Pick, "RRP")
INSTRUCTION(EnterScene, "-F-")
INSTRUCTION(Goto, "RN-") // When b is 1, both leave every scene and not only the innermost.
INSTRUCTION(Exit, "RN-")
INSTRUCTION(EndWith, "---")
INSTRUCTION(Argument, "RRN") // Element c of a handler's arguments, or null.
INSTRUCTION(Pass, "---")
INSTRUCTION(Watch, "---") // Follows each assignment when something is being watched.
