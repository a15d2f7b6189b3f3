#pragma once

#include "base/result.hpp"
#include "rig/fixed.hpp"

#include <memory>
#include <string>
#include <vector>

// A jointed model as plain data. Lengths are in the model's own unit. It stands on y = 0 and faces +z, so +x is its
// left.
namespace troupe::rig {

constexpr std::size_t mostParts = 1024;
constexpr Short3 noScale{one, one, one};

/// A box in a part's own frame, before the part's scale.
struct Volume {
    Long3 least{};
    Long3 most{};

    bool operator==(const Volume&) const = default;
};

/// Its frame in its parent's is: move by `offset`, turn by `turn`, stretch by `scale`. Children inherit all three.
/// Scales, multiplied down a branch, must stay under 8 and lose precision far under 1, so an importer folds constant
/// uniform scales into the offsets, volumes and meshes below them.
struct Part {
    std::string name;
    /// Not used for part 0, the root.
    std::uint16_t parent = 0;
    /// The root's is left out of every pose, so a hip that has a height must not be the root.
    Short3 offset{};
    Quaternion turn;
    Short3 scale = noScale;
    /// What is hit and clicked. A part that moves no mesh has none.
    std::optional<Volume> volume;

    bool operator==(const Part&) const = default;
};

/// What a clip does to one part. Each list is empty, or has one key for each of the clip's times.
struct Channel {
    std::uint16_t part = 0;
    /// No element is past ±4096.
    std::vector<Quaternion> turns;
    std::vector<Short3> offsets;
    std::vector<Short3> scales;

    bool operator==(const Channel&) const = default;
};

/// All channels share one list of times, so that a body looks its place up once. Between two keys the values are
/// blended. A step is two keys at one time, of which the later holds from then on; a curve is resampled.
struct Clip {
    std::string name;
    /// Microseconds. At least two, from 0, never decreasing. The last is the clip's length, and may be 0.
    std::vector<std::uint32_t> times;
    /// In order of part, and at most one for each.
    std::vector<Channel> channels;
    /// The ground that one play covers. When it is not 0, a walk plays the clip by distance, so feet do not slide.
    std::int32_t stride = 0;

    bool operator==(const Clip&) const = default;
};

/// Meshes, skins and textures, which only drawing reads.
struct Appearance;

struct Model {
    /// Depth first: the root, then each part directly after its parent or after a whole branch of that parent.
    std::vector<Part> parts;
    /// A character stands with "stand" or "idle" and walks with "walk", in any letter case.
    std::vector<Clip> clips;
    double millimetresPerUnit = 1;
    /// From the ground to the top at rest, in units. A story's `height` scales the model by this.
    std::int32_t height = 1;
    std::shared_ptr<const Appearance> appearance;
};

/// What breaks the rules above, or nothing. Only a model with no fault may be posed.
[[nodiscard]] std::string faultIn(const Model& model);

/// All but the appearance. Reading checks with `faultIn`, and its error names no file.
[[nodiscard]] std::string encodeModel(const Model& model);
[[nodiscard]] Result<Model> decodeModel(std::string_view bytes);

/// Where a story's models come from, by the names that its `model` fields give. It is asked once for each name, and
/// only while the story is loaded.
class ModelSource {
public:
    virtual ~ModelSource() = default;

    [[nodiscard]] virtual Result<Model> model(std::string_view name) = 0;
};

} // namespace troupe::rig
