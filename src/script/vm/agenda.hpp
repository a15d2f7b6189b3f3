#pragma once

#include "script/system.hpp"

#include <vector>

namespace troupe::script {

/// A fiber to wake or, when `waiter` names nothing, an alarm to ring.
struct Appointment {
    Waiter waiter;
    Alarm alarm;
};

/// The one queue, ordered by time and then by order of scheduling. Once it has grown to a story's needs it allocates
/// nothing: each moment is a linked list in one pool, found through a hash table, and the times are a binary heap.
class Agenda {
public:
    void add(Millis time, const Appointment& appointment) {
        if (latest_ == none || moments_[latest_].time != time) latest_ = open(time);
        if (spare_ == none) growPool();
        const std::uint32_t entry = spare_;
        spare_ = entries_[entry].next;
        entries_[entry] = {appointment, none};
        Moment& moment = moments_[latest_];
        (moment.first == none ? moment.first : entries_[moment.last].next) = entry;
        moment.last = entry;
    }

    /// Takes out the first alarm at that time that equals this one.
    void cancel(Millis time, const Alarm& alarm);

    [[nodiscard]] bool empty() const { return times_.empty(); }
    [[nodiscard]] Millis firstTime() const { return times_.front(); }
    [[nodiscard]] const Appointment& first() const { return entries_[moments_[earliest_].first].appointment; }
    void pop() {
        unlink(moments_[earliest_].first);
        if (moments_[earliest_].first == none) dropEmptyFront();
    }
    void clear();

    template <typename Visit>
    void forEach(Visit visit) const {
        for (const Millis time : sortedTimes())
            for (std::uint32_t at = moments_[slotFor(time)].first; at != none; at = entries_[at].next)
                visit(time, entries_[at].appointment);
    }

private:
    static constexpr std::uint32_t none = ~0U;
    static constexpr Millis vacant = Millis::min();

    struct Entry {
        Appointment appointment;
        std::uint32_t next = none;
    };
    struct Moment {
        Millis time = vacant;
        /// None once everything in it is cancelled, which is never so of the earliest.
        std::uint32_t first = none;
        std::uint32_t last = none;
    };

    void unlink(std::uint32_t& link) {
        const std::uint32_t entry = link;
        link = entries_[entry].next;
        entries_[entry].next = spare_;
        spare_ = entry;
    }
    [[nodiscard]] std::uint32_t homeOf(Millis time) const;
    /// Where that time is in the table, or where it would go.
    [[nodiscard]] std::uint32_t slotFor(Millis time) const;
    [[nodiscard]] std::vector<Millis> sortedTimes() const;
    std::uint32_t open(Millis time);
    void growPool();
    void rebuildTable();
    void vacate(std::uint32_t slot);
    void dropEmptyFront();

    std::vector<Entry> entries_;
    std::vector<Moment> moments_;
    std::vector<Millis> times_;
    std::uint32_t spare_ = none;
    std::uint32_t earliest_ = none;
    /// Many fibers in a row wait for the same frame.
    std::uint32_t latest_ = none;
};

} // namespace troupe::script
