#pragma once

#include "life/life.hpp"

// The chooser's seven steps.
namespace troupe::life {

/// The least score at which a request is ever done.
constexpr double scoreToQueue = 4;

/// The first of the character's options that this choice has not passed over. For one who is resting, only what is
/// worth getting up for.
[[nodiscard]] std::optional<Option> nextOption(Life& life, ResidentId who, bool resting);

/// Crosses off an option that is being taken.
void takeOption(Life& life, ResidentId who, const Option& option);
/// Undoes that.
void putOptionBack(Life& life, ResidentId who, const Option& option);

/// Names nothing for a request that is only heard.
[[nodiscard]] ThingId activityOfRequest(const Life& life, ThingId request);

} // namespace troupe::life
