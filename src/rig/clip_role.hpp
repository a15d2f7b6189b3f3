#pragma once

#include "base/unicode.hpp"

namespace troupe::rig {

/// A clip's name in lower case, without what exporters and artists put round it: "Armature|Walk_Loop" is "walk".
[[nodiscard]] inline std::string roleOfClip(std::string_view name) {
    std::string role = toLower(name.substr(name.rfind('|') + 1));
    for (const std::string_view ending : {"loop", "cycle"})
        if (role.ends_with(ending)) role.resize(role.size() - ending.size());
    return role.substr(0, role.find_last_not_of(" _-.") + 1);
}

} // namespace troupe::rig
