#include "script/vm/builtins.hpp"
#include "script/vm/commands.hpp"
#include "script/vm/fibers.hpp"
#include "script/vm/operations.hpp"

#include <cmath>
#include <utility>

#if defined(__GNUC__) && !defined(__EMSCRIPTEN__) && !defined(TROUPE_SWITCH_DISPATCH)
#define TROUPE_COMPUTED_GOTO
#endif

namespace troupe::script {

namespace {

/// Doubles from 0 up are ordered as their bits are, so one comparison finds a number that fits an index.
constexpr std::uint64_t bitsOfTwoToThe32 = 0x41F0'0000'0000'0000;

/// `x % divisor` when that is quick and exact, and otherwise a NaN.
inline double quickModulo(double x, double divisor) {
    if (!(x >= 0 && x < 0x1p52 && divisor >= 1 && divisor < 0x1p52) ||
        static_cast<double>(static_cast<std::int64_t>(divisor)) != divisor)
        return Value{}.asNumber();
    const double rest = x - static_cast<double>(static_cast<std::int64_t>(x / divisor)) * divisor;
    return rest + (rest < 0 ? divisor : 0.0);
}

inline Value* quickElement(Value owner, Value key) {
    if (!owner.isArray() || key.bits() >= bitsOfTwoToThe32) return nullptr;
    const auto index = static_cast<std::uint32_t>(key.asNumber());
    return index < owner.as<Array>()->size ? owner.as<Array>()->items + index : nullptr;
}

Value guessedName(const Program& program, std::uint32_t guess) {
    return program.shapes[guess >> memberBits].members[guess % (1 << memberBits)];
}

inline Value* quickMember(const Program& program, Value owner, std::uint32_t guess) {
    if (!owner.isStruct()) return nullptr;
    if (owner.as<Struct>()->shape.index == guess >> memberBits) [[likely]]
        return owner.as<Struct>()->members() + guess % (1 << memberBits);
    return structMember(program, owner, guessedName(program, guess));
}

inline Value makeStruct(Runtime& runtime, std::uint32_t shape, const Value* members) {
    const std::size_t size = runtime.program.shapes[shape].members.size();
    Struct* made = runtime.heap.blankStruct({shape}, size);
    for (std::size_t i = 0; i < size; ++i) made->members()[i] = members[i];
    return Value::of(made);
}

Value makeLine(Runtime& runtime, TextId id, const Value* values) {
    const Text& text = runtime.program[id];
    Line* made = runtime.heap.line(id, text.source, text.computed ? 1 : text.placeholders.size());
    std::copy_n(values, made->size, made->values().begin());
    return Value::of(made);
}

/// Calls anything but a function of the script's that takes that many arguments.
Value callOther(Runtime& runtime, Value callee, Arguments arguments) {
    const Program& program = runtime.program;
    if (callee.isBuiltin()) return callBuiltin(runtime, builtins()[callee.index()], arguments);
    if (!callee.isCallable()) return problem(runtime, runtime.described(callee), " cannot be called");
    const std::size_t wanted =
        callee.isShape() ? program.shapes[callee.index()].members.size() : program.functions[callee.index()].parameters;
    if (wanted == arguments.size()) return makeStruct(runtime, callee.index(), arguments.data());
    const std::string& name =
        callee.isShape() ? program.shapes[callee.index()].name : program.functions[callee.index()].name;
    return problem(runtime, countProblem(name, wanted, wanted, arguments.size()));
}

Value callNamed(Runtime& runtime, std::string_view builtin, std::initializer_list<Value> arguments) {
    return callBuiltin(runtime, builtins()[findBuiltin(builtin).value_or(0)], arguments);
}

/// Whether `x.name(…)` is a command, and not a call of what a member holds.
bool isCommand(const Program& program, const Chain& chain, Value receiver) {
    return chain.global || receiver.isHandle() ||
           (receiver.isThing() && !program[receiver.asThing()].variables.contains(chain.links[0].first));
}

/// The fiber has been left at the command's site, as the command may run other fibers or end this one.
void invoke(Runtime& runtime, std::uint32_t index, const Chain& chain, const Value* registers) {
    Invocation invocation{*registers++};
    for (const auto& [name, count] : chain.links) {
        invocation.links.push_back({name, {registers, registers + count}});
        registers += count;
    }
    const FiberId id = idOf(runtime, index);
    Fiber& fiber = runtime.fibers[index];
    Outcome outcome = startCommand(runtime, std::move(invocation), id, {index, fiber.ticket},
                                   chain.scoped ? Start::Scoped : Start::Plain);
    if (!runtime.isAlive(id)) return;
    if (outcome.state == Outcome::State::Waiting) return suspend(runtime, index);
    ++fiber.ticket;
    const Value result = valueOf(runtime, std::move(outcome));
    if (result.isUndefined()) return failFiber(runtime, id);
    fiber.result = result;
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): these take operators and statements.
// clang-format off
#define A registers[ip->a]
#define B registers[ip->b]
#define C registers[ip->c]
#define KB constants[ip->b]
#define KC constants[ip->c]

#ifdef TROUPE_COMPUTED_GOTO
#define CASE(name) do##name:
#define DISPATCH goto* labels[static_cast<std::size_t>(ip->op)]
#else
#define CASE(name) case Op::name:
#define DISPATCH goto dispatch
#endif
#define NEXT do { ++ip; DISPATCH; } while (false)
#define JUMP do { ip += static_cast<std::int32_t>(ip->c) + 1; DISPATCH; } while (false)
#define LOOP do { ip += static_cast<std::int32_t>(ip->c) + 1; if (--budget <= 0) [[unlikely]] goto pause; DISPATCH; } while (false)

// Anything that can collect, fail or look at the fiber needs it brought up to date first.
#define STORE (fiber.base = static_cast<std::uint32_t>(registers - fiber.stack.data()), \
               fiber.next = static_cast<Address>(ip - code) + 1, fiber.depth = static_cast<std::uint32_t>(deepest - room))
#define FETCH (registers = fiber.stack.data() + fiber.base, stackEnd = fiber.stack.data() + fiber.stack.size(), \
               room = deepest - fiber.depth)
#define SLOWLY(expression) do { STORE; result = (expression); goto slowResult; } while (false)
#define MADE(expression) do { A = (expression); if (runtime.heap.wantsCollection()) [[unlikely]] goto settle; NEXT; } while (false)
#define FAIL(...) do { problem(runtime, __VA_ARGS__); goto fail; } while (false)

#define ARITHMETIC(name, operation, right, expression) CASE(name) { \
        const double x = B.asNumber(), y = (right).asNumber(), made = (expression); \
        if (made != made) [[unlikely]] SLOWLY(arithmetic(runtime, Op::operation, B, right)); \
        A = Value::ordinaryNumber(made); \
        NEXT; }
#define BOTH_ARITHMETIC(name, expression) ARITHMETIC(name, name, C, expression) ARITHMETIC(name##K, name, KC, expression)

// When neither the test nor its opposite holds, one side is a NaN: a real one, or something that is no number.
#define COMPARE(name, right, test, opposite, whenTrue, whenFalse) CASE(name) { \
        const double x = A.asNumber(), y = (right).asNumber(); \
        if (x test y) whenTrue; \
        if (!(x opposite y) && !comparable(runtime, A, right)) [[unlikely]] goto fail; \
        whenFalse; }
#define BOTH_COMPARE(name, right, test, opposite) \
    COMPARE(JumpIf##name, right, test, opposite, JUMP, NEXT) COMPARE(JumpUnless##name, right, test, opposite, NEXT, JUMP)
#define STEP(name, operation, by, right, test) CASE(name) { \
        const double x = A.asNumber() + (by); \
        if (x test (right).asNumber()) [[likely]] { A = Value::ordinaryNumber(x); LOOP; } \
        STORE; \
        result = arithmetic(runtime, Op::operation, A, Value::number(1)); \
        if (result.isUndefined() || !comparable(runtime, result, right)) goto fail; \
        A = result; \
        NEXT; }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

void interpret(Runtime& runtime, std::int64_t& budgetLeft) {
    const Program& program = runtime.program;
    const Instruction* const code = program.code.data();
    const Value* const constants = program.constants.data();
    Value* const globals = runtime.globals.data();
    const std::uint32_t index = runtime.running.back();
    Fiber& fiber = runtime.fibers[index];
    const FiberId id{index, fiber.generation};
    const auto deepest = static_cast<std::int64_t>(runtime.limits.callDepth) + 1;

    const Instruction* ip = code + fiber.next;
    const Instruction* header = nullptr;
    Value* registers = nullptr;
    Value* stackEnd = nullptr;
    std::int64_t room = 0;
    std::int64_t budget = budgetLeft;
    Value result;
    FETCH;
    if (!fiber.atNode) registers[ip[-1].a] = std::exchange(fiber.result, {});
    fiber.atNode = false;

#ifdef TROUPE_COMPUTED_GOTO
    static const void* const labels[] = {
#define INSTRUCTION(name, operands) &&do##name,
#include "script/instructions.inc"
#undef INSTRUCTION
    };
    DISPATCH;
    {
#else
dispatch:
    switch (ip->op) {
#endif
        // clang-format off
        CASE(Function)
        CASE(Finish)
            budgetLeft = budget;
            return endFiber(runtime, index, {Ending::How::Returned, registers[-1]});

        CASE(Move) A = B; NEXT;
        CASE(Load) A = KB; NEXT;
        CASE(GetGlobal) if (globals[ip->b].isUndefined()) [[unlikely]] goto undefinedGlobal; A = globals[ip->b]; NEXT;
        CASE(SetGlobal) if (globals[ip->b].isUndefined()) [[unlikely]] goto undefinedGlobal; globals[ip->b] = A; NEXT;
        CASE(DefineGlobal) globals[ip->b] = A; NEXT;
        CASE(JumpIfDefined) if (!globals[ip->b].isUndefined()) JUMP; NEXT;
        CASE(Count) globals[ip->b] = Value::number(globals[ip->b].asNumber() + 1); NEXT;

        BOTH_ARITHMETIC(Add, x + y)
        BOTH_ARITHMETIC(Subtract, x - y)
        BOTH_ARITHMETIC(Multiply, x * y)
        BOTH_ARITHMETIC(Divide, x / y)
        BOTH_ARITHMETIC(Modulo, quickModulo(x, y))
        CASE(Negate)
            if (!B.isNumber()) FAIL("'-' needs a number, not ", runtime.described(B));
            A = Value::number(-B.asNumber());
            NEXT;
        CASE(Not) A = Value::boolean(!B.isTrue()); NEXT;
        CASE(Join) SLOWLY(joinValues(runtime, {&B, ip->c}));

        CASE(Jump) JUMP;
        CASE(JumpIf) if (A.isTrue()) JUMP; NEXT;
        CASE(JumpUnless) if (!A.isTrue()) JUMP; NEXT;
        CASE(JumpIfEqual) if (equal(A, B)) JUMP; NEXT;
        CASE(JumpUnlessEqual) if (!equal(A, B)) JUMP; NEXT;
        CASE(JumpIfEqualK) if (equal(KB, A)) JUMP; NEXT;
        CASE(JumpUnlessEqualK) if (!equal(KB, A)) JUMP; NEXT;
        BOTH_COMPARE(Less, B, <, >=)
        BOTH_COMPARE(AtMost, B, <=, >)
        BOTH_COMPARE(LessK, KB, <, >=)
        BOTH_COMPARE(AtMostK, KB, <=, >)
        BOTH_COMPARE(MoreK, KB, >, <=)
        BOTH_COMPARE(AtLeastK, KB, >=, <)
        CASE(Switch) ip += wholeBelow(A.asNumber() >= 0 ? A : Value{}, ip->b).value_or(ip->b); NEXT;

        CASE(Loop) LOOP;
        COMPARE(LoopIfLess, B, <, >=, LOOP, NEXT)
        STEP(StepUp, Add, 1, B, <)
        STEP(StepUpK, Add, 1, KB, <)
        STEP(StepDownK, Subtract, -1, KB, >)
        CASE(Each) {
            Value* loop = &A;
            if (const Value* element = quickElement(loop[0], loop[1])) [[likely]] {
                loop[2] = *element;
                loop[1] = Value::ordinaryNumber(loop[1].asNumber() + 1);
                LOOP;
            }
            if (loop[0].isArray()) NEXT;
            FAIL("'for … in' needs an array, not ", runtime.described(loop[0]), loop[0].isMap() ? "; use keys(map)" : "");
        }

        CASE(NewArray) MADE(runtime.heap.array({&B, ip->c}));
        CASE(Append)
            for (std::uint32_t i = 0; i < ip->c && A.isArray(); ++i) runtime.heap.push(*A.as<Array>(), (&B)[i]);
            goto settle;
        CASE(NewStruct) MADE(makeStruct(runtime, ip->c, &B));
        CASE(NewLine) MADE(makeLine(runtime, {ip->c}, &B));
        CASE(GetIndex)
            if (const Value* element = quickElement(B, C)) [[likely]] { A = *element; NEXT; }
            SLOWLY(elementOf(runtime, B, C));
        CASE(SetIndex)
            if (Value* element = quickElement(B, C)) [[likely]] { *element = A; NEXT; }
            if (!setElement(runtime, B, C, A)) goto fail;
            goto settle;
        CASE(GetMember)
            if (const Value* member = quickMember(program, B, ip->c)) [[likely]] { A = *member; NEXT; }
            SLOWLY(valueOf(runtime, runtime.member(B, guessedName(program, ip->c).asText())));
        CASE(SetMember)
            if (Value* member = quickMember(program, B, ip->c)) [[likely]] { *member = A; NEXT; }
            result = guessedName(program, ip->c);
            goto setNamed;
        CASE(GetNamed) SLOWLY(valueOf(runtime, runtime.member(B, KC.asText())));
        CASE(SetNamed)
            result = KC;
        setNamed:
            STORE;
            result = valueOf(runtime, runtime.setMember(B, result.asText(), A));
            if (!runtime.isAlive(id)) goto leave;
            if (result.isUndefined()) goto fail;
            goto settle;

        CASE(Invoke)
            STORE;
            if (isCommand(program, program.chains[ip->c], A)) {
                invoke(runtime, index, program.chains[ip->c], &A);
                goto leave;
            }
            result = valueOf(runtime, runtime.member(A, program.chains[ip->c].links[0].first));
            if (result.isUndefined()) goto fail;
            if (program.chains[ip->c].links.size() > 1 || program.chains[ip->c].scoped)
                FAIL("'", program.chains[ip->c].links[0].first, "' of ", runtime.described(A), " is not a command");
            A = result;
            goto call;
        CASE(Call)
        call:
            if (A.isFunction()) [[likely]] {
                header = code + program.functions[A.index()].entry;
                if (header->a == ip->b) [[likely]] goto enter;
            } else if (A.isBuiltin() && ip->b == 2 && (&A)[1].isArray() && (&A)[2].isCallable() &&
                   builtins()[A.index()].name == "sort") {
                header = code + program[lookUp(program.functionNames, "$sort")].entry;
                goto enter;
            }
            SLOWLY(callOther(runtime, A, {&A + 1, ip->b}));
        CASE(CallKnown)
            header = code + ip->c;
        enter:
            if (stackEnd - &A <= header->b || room <= 0) [[unlikely]] {
                if (room <= 0) FAIL("calls are nested more than ", runtime.limits.callDepth, " deep");
                STORE;
                if (!afford(runtime, static_cast<double>(fiber.stack.size() * sizeof(Value)))) goto fail;
                growStack(runtime, fiber, std::size_t{fiber.base} + ip->a + 1 + header->b);
                FETCH;
            }
            A = frameLink(static_cast<Address>(ip - code) + 1, ip->a + 1);
            registers += ip->a + 1;
            --room;
            ip = header + 1;
            if (--budget <= 0) [[unlikely]] goto pause;
            DISPATCH;
        CASE(CallBuiltin) SLOWLY(callBuiltin(runtime, builtins()[ip->c], {&A + 1, ip->b}));
        CASE(ReturnK)
            result = KB;
            goto leaveFrame;
        CASE(Return)
            result = A;
        leaveFrame: {
            const Value link = std::exchange(registers[-1], result);
            registers -= linkDistance(link);
            ip = code + returnAddress(link);
            ++room;
            DISPATCH;
        }
        CASE(Length)
            if (B.isArray()) [[likely]] { A = Value::ordinaryNumber(B.as<Array>()->size); NEXT; }
            SLOWLY(lengthOf(runtime, B));
        CASE(Push)
            if (!A.isArray()) SLOWLY(callNamed(runtime, "push", {A, B}));
            runtime.heap.push(*A.as<Array>(), B);
            if (runtime.heap.wantsCollection()) [[unlikely]] goto settle;
            NEXT;
        CASE(Floor)
            if (!B.isNumber()) SLOWLY(callNamed(runtime, "floor", {B}));
            A = Value::number(std::floor(B.asNumber()));
            NEXT;
        CASE(Sqrt)
            if (!(B.asNumber() >= 0)) SLOWLY(callNamed(runtime, "sqrt", {B}));
            A = Value::ordinaryNumber(std::sqrt(B.asNumber()));
            NEXT;
        CASE(RandomFrom) SLOWLY(pickFrom(runtime, B, globals[ip->c]));

        CASE(Print)
            STORE;
            result = joinValues(runtime, {&A, 1});
            if (result.isUndefined()) goto fail;
            spend(runtime, result.asText().size());
            runtime.emit("print", Data::Record{{"text", result.asText()}});
            goto settle;
        CASE(Wait)
            if (const std::optional<Millis> until = wakeTime(runtime, B)) {
                STORE;
                runtime.running.pop_back();
                fiber.state = Fiber::State::Waiting;
                runtime.agenda.add(*until, {{index, fiber.ticket}});
                goto leave;
            }
            goto fail;
        CASE(Spawn) {
            STORE;
            if (runtime.heap.wantsCollection() && !afford(runtime, 0)) goto fail;
            const FiberId started = makeFiber(runtime, {ip->b}, {&A + 1, program.functions[ip->b].parameters});
            if (!started) goto fail;
            runtime.fibers[started.index].speaker = fiber.speaker;
            if (ip->c == 1) fiber.result = Value::of(runtime.heap.handle(started));
            runAtOnce(runtime, started);
            goto leave;
        }
        CASE(LastSpeaker)
            if (fiber.speaker.isNull()) FAIL("'_' stands for the last speaker, and nobody has spoken yet");
            A = fiber.speaker;
            NEXT;
        CASE(Pick) SLOWLY(pickCase(runtime, program.picks[ip->c], B));
        CASE(EnterScene)
            if (runtime.reporting) runtime.emit("scene", Data::Record{{"name", program.functions[ip->b].name}});
            goto settle;
        CASE(Goto)
            if (!A.isFunction() || !program.functions[A.index()].visits)
                FAIL("only a scene can be gone to, and this is ", runtime.described(A));
            header = code + program.functions[A.index()].entry;
            STORE;
            leaveScenes(runtime, index, ip->b == 1);
            if (!runtime.isAlive(id)) goto leave;
        replaceFrame:
            growStack(runtime, fiber, std::size_t{fiber.base} + header->b);
            FETCH;
            ip = header + 1;
            if (--budget <= 0) goto pause;
            DISPATCH;
        CASE(Exit)
            result = A;
            STORE;
            leaveScenes(runtime, index, ip->b == 1);
            if (!runtime.isAlive(id)) goto leave;
            FETCH;
            goto leaveFrame;
        CASE(EndWith)
            STORE;
            if (fiber.ties && !fiber.ties->scopes.empty()) {
                const Scope scope = std::move(fiber.ties->scopes.back());
                fiber.ties->scopes.pop_back();
                endScope(runtime, scope);
            }
            if (!runtime.isAlive(id)) goto leave;
            NEXT;
        CASE(Argument) A = ip->c < B.asItems().size() ? B.asItems()[ip->c] : Value{}; NEXT;
        CASE(Pass) {
            STORE;
            const Function& handler = program[program.functionAt(fiber.next - 1)];
            const FunctionId next = handler.owner ? program.handlerFor(program[handler.owner].cast, handler.event) : FunctionId{};
            if (next) {
                header = code + program[next].entry;
                goto replaceFrame;
            }
            endFiber(runtime, index, {Ending::How::Passed});
            goto leave;
        }
        CASE(Watch) if (runtime.watch) runtime.watch(); goto settle;
        // clang-format on
    }

slowResult:
    if (result.isUndefined()) goto fail;
    A = result;
settle:
    if (runtime.heap.wantsCollection()) [[unlikely]] {
        STORE;
        if (!afford(runtime, 0)) goto fail;
    }
    budget -= std::exchange(runtime.extraWork, 0);
    NEXT;

undefinedGlobal:
    problem(runtime, "'", program.globals[ip->b].name, "' is used before its 'let' has run");
fail:
    STORE;
    failFiber(runtime, id);
    goto leave;

pause:
    --ip;
    STORE;
    fiber.atNode = true;
leave:
    budgetLeft = budget;
}

} // namespace troupe::script
