#include "life/chooser.hpp"
#include "life/commands.hpp"
#include "life/needs.hpp"

namespace troupe::life {
namespace {

using script::Value;

const Resident& residentOrNobody(const Life& life, Value character) {
    static const Resident nobody;
    const ResidentId who = life.plans.residentOf(character.asThing());
    return who ? life.resident(who) : nobody;
}

Value readMood(Life& life, Value character) {
    return life.runtime.field(character.asThing(), "mood");
}

script::Outcome assignMood(Life& life, Value character, Value mood) {
    if (!scoreOfMood(mood.asText())) return script::Outcome::failed(R"(a mood is "happy", "content" or "sad")");
    life.runtime.assignedFields[{character.asThing(), "mood"}] = mood;
    return script::Outcome::done();
}

void habitChanged(Life& life, ThingId character) {
    if (const ResidentId who = life.plans.residentOf(character)) reconsider(life, who);
}

Value readIllness(Life& life, Value character) {
    return Value::number(residentOrNobody(life, character).illness);
}

Value readActivity(Life& life, Value character) {
    return Value::of(residentOrNobody(life, character).doing.activity);
}

Value readReason(Life& life, Value character) {
    const Resident& resident = residentOrNobody(life, character);
    return resident.phase == Phase::Free ? Value{} : life.runtime.heap.string(nameOf(resident.doing.rule));
}

Value readOrders(Life& life, Value character) {
    std::vector<Value> orders;
    for (const ThingId each : residentOrNobody(life, character).demanded().orders) orders.push_back(Value::of(each));
    return life.runtime.heap.array(orders);
}

Value readRequests(Life& life, Value character) {
    std::vector<Value> requests;
    for (const Asked& each : residentOrNobody(life, character).demanded().requests)
        requests.push_back(Value::of(each.request));
    return life.runtime.heap.array(requests);
}

Value readSleepy(Life& life, Value character) {
    const ResidentId who = life.plans.residentOf(character.asThing());
    return Value::boolean(who && isSleepy(life, who));
}

Value readSuspended(Life& life, Value character) {
    return Value::boolean(residentOrNobody(life, character).demanded().loans > 0);
}

} // namespace

void addResidentMembers(script::Vocabulary& vocabulary) {
    using namespace script;
    const auto add = [&](auto member) { vocabulary.add("character", std::move(member)); };
    constexpr const char* moodHelp = R"("happy", "content" or "sad". It counts towards requests.)";
    add(Field{"lives", types::boolean, "It has a day of its own, and chooses activities.", false});
    add(Field{"mood", types::string, moodHelp, "content", true});
    add(Property{"mood", types::string, moodHelp, bound<readMood>, bound<assignMood>});
    add(Field{"whim", types::number, "The most that chance adds to the score of a request.", 3, true});
    add(Field{"habit", types::string | types::null, "Opens the routines that name it.", {}, true, bound<habitChanged>});
    add(Field{"bed", types::thingOf("activity"), "What it does at bedtime, and when its `illness` is 3."});
    add(Field{"bedtime", types::string, R"(A time such as "22:30".)"});
    add(Field{"wakes", types::string, "When the night ends.", "07:00"});

    add(Property{"illness", types::number, "From 0 to 3.", bound<readIllness>});
    add(Property{"activity", types::thingOf("activity") | types::null, "What it is doing.", bound<readActivity>});
    add(Property{"reason", types::string | types::null,
                 R"(What chose that: "order", "request", "need", "bed", "at", "list" or "pick".)", bound<readReason>});
    add(Property{"orders", types::array, "The activities that have been ordered and are waiting.", bound<readOrders>});
    add(Property{"requests", types::array, "The requests in its queue, oldest first.", bound<readRequests>});
    add(Property{"sleepy", types::boolean, "Whether it is bedtime, or its `illness` is 3.", bound<readSleepy>});
    add(Property{"suspended", types::boolean, "Whether it is inside a `suspend` block.", bound<readSuspended>});

    add(EventKind{"ill", {}, "One of its needs has come to 3."});
    add(EventKind{"recovered", {}, "It was ill, and all its needs are below 3."});
    add(EventKind{"heard",
                  {"outcome", "unknown", "requests", "score", "refused"},
                  "`hear` has been given a sentence. No activity starts until this returns."});
}

} // namespace troupe::life
