#pragma once

#include "script/system.hpp"

#include <map>

namespace troupe::script {

/// A fiber to wake or, when `waiter` names nothing, an alarm to ring.
struct Appointment {
    Waiter waiter;
    Alarm alarm;
};

/// The one queue, ordered by time and then by order of scheduling.
class Agenda {
public:
    void add(Millis time, const Appointment& appointment) {
        if (!latest_ || latestTime_ != time) {
            latest_ = &moments_[time];
            latestTime_ = time;
            if (latest_->waiting.empty()) latest_->waiting.swap(spare_);
        }
        latest_->waiting.push_back(appointment);
    }

    /// Takes out the first alarm at that time that equals this one.
    void cancel(Millis time, const Alarm& alarm) {
        const auto moment = moments_.find(time);
        if (moment == moments_.end()) return;
        auto& [waiting, taken] = moment->second;
        for (std::size_t i = taken; i < waiting.size(); ++i) {
            if (waiting[i].waiter || waiting[i].alarm != alarm) continue;
            waiting.erase(waiting.begin() + static_cast<std::ptrdiff_t>(i));
            if (taken == waiting.size()) drop(moment);
            return;
        }
    }

    [[nodiscard]] bool empty() const { return moments_.empty(); }
    [[nodiscard]] Millis firstTime() const { return moments_.begin()->first; }
    [[nodiscard]] const Appointment& first() const {
        const Moment& moment = moments_.begin()->second;
        return moment.waiting[moment.taken];
    }
    void pop() {
        Moment& moment = moments_.begin()->second;
        if (++moment.taken == moment.waiting.size()) {
            drop(moments_.begin());
        } else if (moment.taken >= compactionSize && moment.taken * 2 > moment.waiting.size()) {
            // Fibers that keep waking each other can keep one moment open for ever.
            moment.waiting.erase(moment.waiting.begin(),
                                 moment.waiting.begin() + static_cast<std::ptrdiff_t>(moment.taken));
            moment.taken = 0;
        }
    }
    void clear() {
        moments_.clear();
        latest_ = nullptr;
    }

    template <typename Visit>
    void forEach(Visit visit) const {
        for (const auto& [time, moment] : moments_)
            for (std::size_t i = moment.taken; i < moment.waiting.size(); ++i) visit(time, moment.waiting[i]);
    }

private:
    struct Moment {
        std::vector<Appointment> waiting;
        std::size_t taken = 0;
    };
    static constexpr std::size_t compactionSize = 1 << 16;

    void drop(std::map<Millis, Moment>::iterator moment) {
        if (latest_ == &moment->second) latest_ = nullptr;
        spare_.swap(moment->second.waiting);
        spare_.clear();
        moments_.erase(moment);
    }

    std::map<Millis, Moment> moments_;
    /// Many fibers in a row wait for the same frame.
    Moment* latest_ = nullptr;
    Millis latestTime_{0};
    std::vector<Appointment> spare_;
};

} // namespace troupe::script
