#include "script/vm/agenda.hpp"

#include <algorithm>
#include <functional>

namespace troupe::script {

std::uint32_t Agenda::homeOf(Millis time) const {
    const std::uint64_t mixed = static_cast<std::uint64_t>(time.count()) * goldenRatio;
    return static_cast<std::uint32_t>((mixed >> 32) * moments_.size() >> 32);
}

std::uint32_t Agenda::slotFor(Millis time) const {
    std::uint32_t slot = homeOf(time);
    while (moments_[slot].time != time && moments_[slot].time != vacant)
        if (++slot == moments_.size()) slot = 0;
    return slot;
}

std::vector<Millis> Agenda::sortedTimes() const {
    std::vector<Millis> sorted = times_;
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

std::uint32_t Agenda::open(Millis time) {
    if (times_.size() * 4 >= moments_.size() * 3) rebuildTable();
    const std::uint32_t slot = slotFor(time);
    if (moments_[slot].time == time) return slot;
    moments_[slot] = {time};
    times_.push_back(time);
    std::push_heap(times_.begin(), times_.end(), std::greater<>());
    if (times_.front() == time) earliest_ = slot;
    return slot;
}

void Agenda::growPool() {
    spare_ = static_cast<std::uint32_t>(entries_.size());
    entries_.emplace_back();
}

// Moments whose alarms were all cancelled are dropped here, so putting an alarm off again and again takes no memory.
void Agenda::rebuildTable() {
    constexpr std::size_t leastSlots = 32;
    std::vector<Moment> kept = std::move(moments_);
    std::erase_if(kept, [](const Moment& moment) { return moment.first == none; });
    moments_.assign(std::max(leastSlots, kept.size() * 2), {});
    times_.clear();
    for (const Moment& moment : kept) {
        moments_[slotFor(moment.time)] = moment;
        times_.push_back(moment.time);
    }
    std::make_heap(times_.begin(), times_.end(), std::greater<>());
    latest_ = none;
    earliest_ = times_.empty() ? none : slotFor(times_.front());
}

// What was pushed past the slot moves back into it, so a search still stops at the first vacancy.
void Agenda::vacate(std::uint32_t slot) {
    const auto size = static_cast<std::uint32_t>(moments_.size());
    const auto distance = [&](std::uint32_t from, std::uint32_t to) { return to - from + (to < from ? size : 0); };
    for (std::uint32_t at = slot;;) {
        if (++at == size) at = 0;
        if (moments_[at].time == vacant) break;
        if (distance(homeOf(moments_[at].time), at) < distance(slot, at)) continue;
        moments_[slot] = moments_[at];
        slot = at;
    }
    moments_[slot] = {};
    latest_ = none;
}

void Agenda::dropEmptyFront() {
    while (earliest_ != none && moments_[earliest_].first == none) {
        vacate(earliest_);
        std::pop_heap(times_.begin(), times_.end(), std::greater<>());
        times_.pop_back();
        earliest_ = times_.empty() ? none : slotFor(times_.front());
    }
}

void Agenda::cancel(Millis time, const Alarm& alarm) {
    if (empty()) return;
    Moment& moment = moments_[slotFor(time)];
    for (std::uint32_t at = moment.first, before = none; at != none; before = at, at = entries_[at].next) {
        if (entries_[at].appointment.waiter || entries_[at].appointment.alarm != alarm) continue;
        if (moment.last == at) moment.last = before;
        unlink(before == none ? moment.first : entries_[before].next);
        return dropEmptyFront();
    }
}

void Agenda::clear() {
    entries_.clear();
    moments_.clear();
    times_.clear();
    spare_ = earliest_ = latest_ = none;
}

} // namespace troupe::script
