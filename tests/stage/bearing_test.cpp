#include "base/maths.hpp"
#include "stage/units.hpp"

#include <gtest/gtest.h>

namespace troupe::stage {

TEST(Bearing, IsTheFacingNearestToTheExactAngle) {
    for (int x = -150; x <= 150; ++x) {
        for (int z = -150; z <= 150; ++z) {
            const double steps = maths::atan2(x * 7, z * 3) / (2 * maths::pi / Facing::fullTurn);
            ASSERT_EQ(bearing(Point{}, Point{x * 7, 0, z * 3}).steps, nearestFacing(steps).steps) << x << ", " << z;
        }
    }
}

} // namespace troupe::stage
