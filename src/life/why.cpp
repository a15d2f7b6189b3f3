#include "base/text.hpp"
#include "life/chooser.hpp"
#include "life/options.hpp"

namespace troupe::life {
namespace {

std::string nameOrGone(const Life& life, ThingId thing) {
    return thing ? life.runtime.program[thing].name : "(removed)";
}

/// "Eat (need Hunger)".
std::string optionText(const Life& life, const Option& option) {
    return cat(nameOrGone(life, option.activity), " (", nameOf(option.rule), option.source ? " " : "",
               option.source ? nameOrGone(life, option.source) : "", ")");
}

std::string obstacleText(const Life& life, const PassedOver& passed) {
    if (passed.because == PassedOver::Because::InUse)
        return cat(nameOrGone(life, passed.user), " is using ", nameOrGone(life, passed.prop));
    return passed.because == PassedOver::Because::NotReady ? "not ready" : "it has just taken no time";
}

std::string presentState(const Life& life, const Resident& resident) {
    if (resident.phase == Phase::Running) return "is doing " + optionText(life, resident.doing);
    if (resident.phase == Phase::Clearing) return "was interrupted in " + optionText(life, resident.doing);
    const Demands& demands = resident.demanded();
    if (demands.loans > 0) return "is suspended";
    if (!demands.replies.empty() || demands.mustFacePlayer || demands.facesUntil) return "is answering a request";
    return resident.choosing || resident.queued ? "is about to choose" : "has nothing to do";
}

} // namespace

std::string_view nameOf(Rule rule) {
    constexpr std::string_view names[] = {"order", "request", "need", "bed", "at", "list", "pick"};
    return names[static_cast<std::size_t>(rule)];
}

std::string explain(const Life& life, ResidentId who) {
    const Resident& resident = life.resident(who);
    std::string text = cat(life.nameOf(who), " ", presentState(life, resident), ".");
    for (const PassedOver& passed : resident.passed)
        text += cat(" Passed over ", optionText(life, passed.option), ": ", obstacleText(life, passed), ".");
    for (const Asked& asked : resident.demanded().requests)
        if (asked.score < scoreToQueue)
            text += cat(" Ignoring ", nameOrGone(life, asked.request), ": it scored ", asked.score, ".");
    return text;
}

} // namespace troupe::life
