#pragma once

#include "rig/armature.hpp"
#include "stage/staging.hpp"

namespace troupe::rig {

using PartIndex = std::uint16_t;

/// The name as it is written wins over one that differs only in letter case.
[[nodiscard]] std::optional<PartIndex> partNamed(const Model& model, std::string_view name);
[[nodiscard]] std::optional<std::uint32_t> clipNamed(const Model& model, std::string_view name);
/// "did you mean 'x'?", or else a list of what there is.
[[nodiscard]] std::string partHint(const Model& model, std::string_view name);
[[nodiscard]] std::string clipHint(const Model& model, std::string_view name);

/// To the nearest millisecond, and at least 1.
[[nodiscard]] Millis lengthOf(const Clip& clip);

/// A model with all that is worked out from it once.
struct Build {
    explicit Build(Model source);

    Model model;
    Armature armature;
    /// The clips that play by themselves.
    std::optional<std::uint32_t> stand, walk, talk;
    /// The moment of the walk at which the limbs are nearest together, where a model with no `stand` halts.
    std::uint32_t halt = 0;
    /// The corners of a box round it at rest, in its own units.
    stage::Vector least, most;
};

/// A part that is turned over what its clips do.
struct Swivel {
    PartIndex part = 0;
    /// The body's x and y in the frame of the part's parent, at rest.
    Short3 left{one, 0, 0};
    Short3 up{0, one, 0};
};

/// How one character is rigged.
struct Fitting {
    /// Null for a sprite or a stand-in.
    const Build* build = nullptr;
    std::optional<PartIndex> hand;
    /// With no part for a hand: a point of the body's frame, in millimetres at a scale of 1.
    std::optional<stage::Vector> handAt;
    std::optional<Swivel> head, jaw;
    /// Both as shares of the height. `girth` is the capsule's radius.
    stage::Vector eyes;
    double girth = 0;
    bool byParts = false;
};

struct PropFitting {
    const Build* build = nullptr;
    double millimetresPerUnit = 1;
};

/// All that the rig makes of a program and its models. It never changes, so any number of worlds can share it.
struct Rigging {
    /// By actor and by prop.
    std::vector<Fitting> characters;
    std::vector<PropFitting> props;
    /// Whether the story has a model or reads a pose. Otherwise no frame is posed until a command asks for one.
    bool used = false;

    std::vector<std::unique_ptr<Build>> builds;
    /// The stand-in figure's parts, which sprites borrow.
    std::unique_ptr<Model> standIn;

    [[nodiscard]] const Model& modelOf(const Fitting& fitting) const {
        return fitting.build != nullptr ? fitting.build->model : *standIn;
    }
};

/// With no `models`, every character is a stand-in. A prop that states no size is given its model's.
[[nodiscard]] Rigging buildRigging(const script::Program& program, stage::Staging& staging, ModelSource* models,
                                   Diagnostics& diagnostics);

} // namespace troupe::rig
