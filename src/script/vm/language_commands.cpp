#include "script/vm/commands.hpp"
#include "script/vm/fibers.hpp"
#include "script/vm/operations.hpp"

namespace troupe::script {

namespace {

Outcome sendEvent(System&, Call& call) {
    Runtime& runtime = call.runtime;
    const FunctionId handler = runtime.program.handlerFor(call[0].asThing(), call[1].asText());
    if (!handler) return Outcome::done();
    const Value arguments[] = {call[0], runtime.heap.array(call.arguments().subspan(2))};
    const FiberId started = makeFiber(runtime, handler, arguments);
    if (!started) return Outcome::failed(runtime.problem);
    if (call.waiter) runtime.fibers[started.index].tied().sender = call.waiter;
    runAtOnce(runtime, started);
    return Outcome::waiting();
}

Outcome joinFiber(System&, Call& call) {
    const FiberId other = call.invocation.receiver.as<Handle>()->fiber;
    if (!call.runtime.isAlive(other) || !call.waiter) return Outcome::done();
    if (other == call.fiber) return Outcome::failed("a fiber cannot wait for its own end");
    call.runtime.fibers[other.index].tied().joiners.push_back(call.waiter);
    return Outcome::waiting();
}

Outcome stopFiber(System&, Call& call) {
    call.runtime.stop(call.invocation.receiver.as<Handle>()->fiber);
    return Outcome::done();
}

Value fiberIsDone(System& own, Value handle) {
    return Value::boolean(!static_cast<Runtime::OwnSystem&>(own).runtime.isAlive(handle.as<Handle>()->fiber));
}

Outcome waitLong(System&, Call& call) {
    if (!(call[0].asNumber() >= 0)) return Outcome::failed(waitProblem(call.runtime, call[0]));
    if (call.waiter) call.runtime.agenda.add(timeAfterWait(call.runtime.time, call[0].asNumber()), {call.waiter});
    return Outcome::waiting();
}

Outcome endStory(System&, Call& call) {
    call.runtime.end(call[0]);
    return Outcome::done();
}

Outcome setPicking(System&, Call& call) {
    const std::optional<Picking> picking = pickingNamed(call[0].asText());
    if (!picking) return Outcome::failed("the ways to pick are first, random, best, fresh and varied");
    call.runtime.picking = *picking;
    return Outcome::done();
}

/// For a command whose event is all there is to it.
Outcome onlyTraced(System&, Call&) {
    return Outcome::done();
}

} // namespace

Command hostCommand(std::string name) {
    return {.name = std::move(name), .run = onlyTraced, .system = SystemId{0}};
}

void addLanguageCommands(Vocabulary& vocabulary) {
    const auto untraced = [&](std::string_view owner, Command command) {
        command.traced = false;
        vocabulary.add(owner, std::move(command));
    };
    untraced("",
             {"send",
              {{"thing", types::thing | types::null}, {"event", types::string}, {"arguments", types::any, {}, true}},
              "Raises an event, waits for its handler and gives what that returns.",
              sendEvent});
    untraced("fiber", {"join", {}, "Waits for it to end.", joinFiber});
    untraced("fiber", {"stop", {}, "Ends it where it stands, with its `with` blocks.", stopFiber});
    vocabulary.kind("fiber").help = "What `async` gives.";
    vocabulary.add("fiber", Property{"done", types::boolean, "Whether it has ended.", fiberIsDone});

    vocabulary.group("script").help = "Long forms of statements.";
    untraced("script", {"wait", {{"seconds", types::number}}, "The same as `wait`.", waitLong});
    vocabulary.group("story").help = "The story as a whole.";
    untraced("story",
             {"end", {{"exit", types::any, Data()}}, "Ends the story at once, with an optional exit.", endStory});
    untraced("story", {"picking", {{"way", types::string}}, "Sets how a `pick` that names no way picks.", setPicking});
    vocabulary.add("story", Command{"barrier", {}, "Forbids rewinding past this point.", onlyTraced});

    vocabulary.add("cast", EventKind{"open", {}, "The story has started."});
    vocabulary.add("", EventKind{"frame", {}, "Each service pass, 20 times a second. Any thing can handle it too."});
    vocabulary.add("", EventKind{"load", {"version"}, "A save made by that version of the story has been loaded."});
    vocabulary.add("", EventKind{"lost", {"sceneName"}, "A fiber of a loaded save has no place in the edited story."});
}

} // namespace troupe::script
