#include "base/random.hpp"
#include "script/vm/agenda.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace troupe::testing {

TEST(Agenda, KeepsTheOrderOfAPlainSortedListThroughAddingCancellingAndTaking) {
    using Listed = std::vector<std::pair<Millis, std::uint16_t>>;
    for (const std::uint64_t spread : {1, 7, 300, 1'000'000}) {
        Random chance{spread};
        script::Agenda agenda;
        std::multimap<Millis, std::uint16_t> plain;
        for (int step = 0; step < 6000; ++step) {
            const Millis time{static_cast<std::int64_t>(step / 16 + chance.below(spread))};
            const auto what = static_cast<std::uint16_t>(chance.below(4));
            // It fills up and drains by turns, so that the table grows and empties.
            if (chance.below(10) < (step / 1000 % 2 == 0 ? 7U : 3U)) {
                agenda.add(time, {{}, {{}, what}});
                plain.emplace(time, what);
            } else if (const auto near = plain.lower_bound(time); near != plain.end() && chance.below(2) == 0) {
                agenda.cancel(near->first, {{}, what});
                const auto end = plain.upper_bound(near->first);
                const auto found = std::find_if(near, end, [&](const auto& each) { return each.second == what; });
                if (found != end) plain.erase(found);
            } else if (!plain.empty()) {
                ASSERT_EQ(agenda.firstTime(), plain.begin()->first);
                ASSERT_EQ(agenda.first().alarm.what, plain.begin()->second);
                agenda.pop();
                plain.erase(plain.begin());
            }
            ASSERT_EQ(agenda.empty(), plain.empty());
            if (step % 250 != 0) continue;
            Listed listed;
            agenda.forEach(
                [&](Millis at, const script::Appointment& each) { listed.emplace_back(at, each.alarm.what); });
            ASSERT_EQ(listed, Listed(plain.begin(), plain.end()));
        }
    }
}

} // namespace troupe::testing
