#pragma once

#include "tools/explore/flow.hpp"

// What commands and events mean for the analysis. A command that is not known to be harmless may read the stage.
namespace troupe::tools::explore {

/// `known` has the receiver and then the arguments, each undefined unless it is a constant.
void addCommandEffects(const Program& program, const script::Chain& chain, std::span<const Value> known,
                       bool resultIsUsed, Effect& effect, Flow& flow);

/// Adds the handlers that can start at any time. Every command must have been added.
void addHandlerEffects(const Program& program, Flow& flow);

void runHandlers(const Program& program, std::string_view event, Effect& effect);

/// Whether reading or assigning a member of that name may involve the stage.
[[nodiscard]] bool isStageMember(const Program& program, std::string_view name, bool assigns);

/// Whether a member of that name may be one of the house clock's.
[[nodiscard]] bool isClockMember(const Program& program, std::string_view name);

/// Null for an event of the story's own.
[[nodiscard]] const script::EventKind* engineEvent(const Program& program, std::string_view name);

} // namespace troupe::tools::explore
