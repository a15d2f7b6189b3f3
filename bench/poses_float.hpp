#pragma once

#include "rig/posing.hpp"

#include <cglm/types.h>

namespace troupe::bench {

struct Play {
    std::uint32_t clip = 0;
    std::uint32_t microseconds = 0;
    std::int32_t weight = rig::one;
};

struct Body {
    std::vector<Play> plays;
    std::int16_t facing = 0;
    rig::Long3 position{};
};

/// Posing as a float engine does it, in millimetres. It is spared what only integers need: it neither normalises its
/// matrices nor transposes them.
class FloatPoser {
public:
    FloatPoser(const rig::Model& model, std::size_t bodies);

    void pose(std::span<const Body> bodies);
    [[nodiscard]] double joint(std::size_t index, std::size_t axis) const { return stored_[index].m[3][axis]; }

private:
    struct Four {
        vec4 v;
    };
    struct alignas(32) Stored {
        mat4 m;
    };
    /// A key's row has every part, so that a body reads two short runs of memory.
    struct Keys {
        std::vector<Four> turns;
        std::vector<Four> offsets;
    };

    const rig::Model& model_;
    std::vector<Keys> clips_;
    std::vector<char> slides_;
    std::vector<Stored> stored_;
    std::vector<float> lowest_;
};

} // namespace troupe::bench
