#include "script/vm/commands.hpp"
#include "stage/hosted_walks.hpp"
#include "talk/choice.hpp"
#include "talk/speech.hpp"
#include "world/systems.hpp"

#include <algorithm>
#include <utility>

// Commands, lines and walks that a host is carrying out.
namespace troupe::world {

namespace {

void announceErrands(Systems& systems, const Takeover& takeover) {
    script::Runtime& runtime = systems.runtime;
    std::erase_if(systems.host.errands, [&](const Host::Errand& errand) {
        if (takeover.commands != Takeover::Commands::Ticketed) runtime.finish(errand.waiter);
        return !runtime.isWaiting(errand.waiter);
    });
    for (const Host::Errand& errand : systems.host.errands) {
        Data fields = script::commandFields(runtime, errand.invocation);
        fields.add("ticket", errand.ticket);
        fields.add("again", true);
        runtime.emit("command", std::move(fields));
        runtime.hosting.pausing = true;
    }
}

void announceSpeeches(talk::Talk& talk) {
    script::Hosting& hosting = talk.runtime.hosting;
    for (talk::Speech& speech : talk.speeches) {
        if (hosting.lines && !speech.isAnswer) {
            if (speech.ticket == 0) speech.ticket = hosting.issue();
            hosting.pausing = true;
        } else if (std::exchange(speech.ticket, 0) != 0 && speech.ends <= talk.runtime.now()) {
            // Its alarm rang while the other host held it.
            talk.runtime.schedule(speech.ends, talk.alarm(talk::TalkAlarm::LineEnds));
        }
        talk::announce(talk, speech, true);
    }
}

} // namespace

void announceAgain(Systems& systems, const Takeover& takeover) {
    announceErrands(systems, takeover);
    stage::announceWalks(systems.stage);
    announceSpeeches(systems.talk);
    talk::announcePrompt(systems.talk, true);
}

bool finishTicket(Systems& systems, script::Ticket ticket, const Data& value) {
    script::Runtime& runtime = systems.runtime;
    const auto hasIt = [&](const auto& each) { return each.ticket == ticket; };
    std::vector<Host::Errand>& errands = systems.host.errands;
    if (const auto errand = std::find_if(errands.begin(), errands.end(), hasIt); errand != errands.end()) {
        runtime.finish(errand->waiter, runtime.toValue(value));
        errands.erase(errand);
        return true;
    }
    talk::Talk& talk = systems.talk;
    if (const auto speech = std::find_if(talk.speeches.begin(), talk.speeches.end(), hasIt);
        speech != talk.speeches.end()) {
        speech->ticket = 0;
        runtime.cancel(speech->ends, talk.alarm(talk::TalkAlarm::LineEnds));
        talk::endSpeech(talk, static_cast<std::size_t>(speech - talk.speeches.begin()), talk::SpeechEnd::Said);
        return true;
    }
    return stage::finishWalk(systems.stage, ticket, !value.isBoolean() || value.boolean());
}

} // namespace troupe::world
