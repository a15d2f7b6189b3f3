#pragma once

#include "present/frame.hpp"

namespace troupe::present {

/// An item changes no pixel outside this.
[[nodiscard]] PixelRect reachOf(const Item& item);

/// Takes no account of depth for a model: see `drawAmongModels`.
void drawItem(const Target& target, const Item& item);

} // namespace troupe::present
