#include "script/state/save_reader.hpp"

#include "base/text.hpp"
#include "script/state/numbering.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::script {

namespace {

SavedFrame frameFrom(const Data& saved) {
    SavedFrame frame{saved["function"].text(), static_cast<std::uint32_t>(saved["node"].integer()), saved["at"].text(),
                     static_cast<std::uint32_t>(saved["site"].integer()), saved["temporaries"].items().size()};
    const Data::List& depths = saved["depths"].items();
    for (const Data::Member& local : saved["locals"].members()) {
        const std::size_t i = frame.locals.size();
        frame.locals.push_back({local.key, i < depths.size() ? static_cast<std::uint32_t>(depths[i].integer()) : 0});
    }
    return frame;
}

} // namespace

const Data* SaveReader::take(std::string_view name, bool (Data::*isRight)() const) {
    Cursor& cursor = open_.back();
    const Data::Record& members = cursor.data->members();
    const Data* found = nullptr;
    if (cursor.next < cursor.data->items().size()) {
        found = &cursor.data->items()[cursor.next++];
    } else if (cursor.next < members.size() && members[cursor.next].key == name) {
        found = &members[cursor.next++].value;
    } else {
        if (cursor.index.empty())
            for (const Data::Member& member : members) cursor.index.emplace(member.key, &member.value);
        if (const auto entry = cursor.index.find(name); entry != cursor.index.end()) found = entry->second;
    }
    if (!found || !isRight || (found->*isRight)()) return found;
    refuse(cat("'", name, "' is of the wrong type"));
    return nullptr;
}

void SaveReader::field(std::string_view name, bool& truth) {
    if (const Data* saved = take(name, &Data::isBoolean)) truth = saved->boolean();
}

void SaveReader::field(std::string_view name, double& number) {
    const Data* saved = take(name, &Data::isNumber);
    if (saved && require(std::isfinite(saved->number()), "a number is not finite")) number = saved->number();
}

void SaveReader::field(std::string_view name, std::string& text) {
    if (const Data* saved = take(name, &Data::isText)) text = saved->text();
}

void SaveReader::field(std::string_view name, Value& value) {
    if (const Data* saved = take(name)) value = values_.value(*saved);
}

void SaveReader::field(std::string_view name, ThingId& thing) {
    if (const Data* saved = take(name)) thing = saved->isText() ? values_.thing(saved->text()) : ThingId{};
}

void SaveReader::field(std::string_view name, FiberId& fiber) {
    if (const Data* saved = take(name, &Data::isInteger))
        fiber = {fiberNumbered(values_.runtime, static_cast<std::uint64_t>(saved->integer()))};
}

void SaveReader::field(std::string_view name, Waiter& waiter) {
    FiberId fiber;
    field(name, fiber);
    waiter = {fiber.index};
}

void SaveReader::integer(std::string_view name, std::int64_t& number, std::int64_t least, std::int64_t most) {
    const Data* saved = take(name, &Data::isInteger);
    if (!saved) return;
    if (saved->integer() >= least && saved->integer() <= most)
        number = saved->integer();
    else
        refuse(cat("'", name, "' is out of range"));
}

void SaveReader::word(std::string_view name, std::size_t& index, std::span<const std::string_view> names) {
    const Data* saved = take(name, &Data::isText);
    if (!saved) return;
    const auto found = std::find(names.begin(), names.end(), saved->text());
    if (found != names.end())
        index = static_cast<std::size_t>(found - names.begin());
    else
        refuse(cat("'", name, "' has an unknown value"));
}

std::size_t SaveReader::enterList(std::string_view name, std::size_t) {
    static const Data absent;
    const Data* saved = take(name, &Data::isList);
    open_.push_back({saved ? saved : &absent});
    return open_.back().data->items().size();
}

bool SaveReader::enterGroup(std::string_view name) {
    const Data* saved = take(name, &Data::isRecord);
    if (saved) open_.push_back({saved});
    return saved != nullptr;
}

bool SaveReader::enterThing(ThingId id) {
    const Thing& thing = values_.program[id];
    return enterGroup(thing.fullName) || std::any_of(thing.formerNames.begin(), thing.formerNames.end(),
                                                     [&](const std::string& name) { return enterGroup(name); });
}

void SaveReader::frames(Fiber& fiber) {
    const Program& program = values_.program;
    const Data::List& saved = (*open_.back().data)["frames"].items();
    ReadFiber& read = fibers.emplace_back();
    if (!require(!saved.empty(), "a fiber has no frames")) return;
    if (saved.size() > values_.runtime.limits.callDepth + 1)
        read.lost = "a fiber is more calls deep than the story allows";
    read.scene = saved.back()["function"].text();
    for (const Data& each : saved)
        if (each["scene"].boolean()) read.scene = each["function"].text();

    std::vector<Placement> placements;
    std::vector<FrameView> views;
    for (std::size_t i = 0; i < saved.size() && read.lost.empty(); ++i) {
        Placement& placed = placements.emplace_back(values_.placer.place(frameFrom(saved[i]), i + 1 == saved.size()));
        if (!placed.problem.empty())
            read.lost = cat("it was in '", saved[i]["function"].text(), "' at line ", saved[i]["line"].integer(),
                            ", and ", placed.problem);
        views.push_back(placed.frame);
    }
    if (!read.lost.empty()) return;
    layOutFrames(values_.runtime, fiber, views);
    read.displaced = !views.back().site && saved.back()["at"].text() != "start";
    for (std::size_t i = 0; i < saved.size(); ++i) {
        fillFrame(fiber, views[i], placements[i], saved[i]);
        for (const SlotId with : slotsIn(program, scopeOf(program, views[i]), true))
            read.withs.push_back({.command = program[with].name, .depth = static_cast<std::uint32_t>(i + 1)});
    }
}

void SaveReader::fillFrame(Fiber& fiber, const FrameView& frame, const Placement& placement, const Data& saved) {
    const Program& program = values_.program;
    const std::vector<SlotId> slots = slotsIn(program, scopeOf(program, frame));
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const Slot& slot = program[slots[i]];
        const std::optional<std::size_t> source = placement.locals[i];
        if (source)
            fiber.stack[frame.base + slot.where] = values_.value(saved["locals"].members()[*source].value);
        else if (!slot.initial.isUndefined())
            fiber.stack[frame.base + slot.where] = slot.initial;
    }
    for (std::size_t i = 0; frame.site && i < frame.site->temporaries.size(); ++i)
        fiber.stack[frame.base + frame.site->temporaries[i]] = values_.value(saved["temporaries"].items()[i]);
}

} // namespace troupe::script
