#pragma once

#include "stage/stage.hpp"

namespace troupe::stage {

/// What a script means by a place.
struct Whereabouts {
    Spot spot;
    /// At most one of these names anything.
    MarkId mark;
    ActorId actor;
    PropId prop;
};

/// A mark, a mark's name (as a map gives it), a character, a prop or a point.
constexpr script::Type placeType =
    script::types::thingOf("mark character prop") | script::types::array | script::types::string;

/// A point is taken to be in the set of `near`, and at its height if it gives none. A character who was never placed
/// is put on that set.
[[nodiscard]] Result<Whereabouts> findPlace(Stage& stage, script::Value place, Spot near);

/// With no spot, it is taken off the set.
void moveProp(Stage& stage, PropId prop, std::optional<Spot> spot);

[[nodiscard]] Result<MarkId> findMark(const Stage& stage, script::Value mark);

} // namespace troupe::stage
