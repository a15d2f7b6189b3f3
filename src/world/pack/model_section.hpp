#pragma once

#include "rig/model.hpp"
#include "world/pack/fields.hpp"

namespace troupe::world::pack {

void describe(Fields& fields, rig::Model& model);

} // namespace troupe::world::pack
