#include "screenplay/ids.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace troupe::screenplay {

StringId stringIdOf(std::string_view lineId) {
    // "007" and "7" are two ids.
    const auto number = lineId.size() > 1 && lineId[0] == '0' ? std::nullopt : parseUnsigned(lineId);
    return {number ? *number : hashBytes(lineId)};
}

} // namespace troupe::screenplay
