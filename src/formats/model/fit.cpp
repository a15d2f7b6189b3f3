#include "formats/model/fit.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "formats/model/resample.hpp"
#include "rig/pose.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::formats::draft {
namespace {

constexpr double largestShort = 32767;
/// The product of the scales down a branch, which must fit a matrix's 16 bits.
constexpr double mostGrowth = 7.5;
/// In metres, for anything's distance from the origin.
constexpr double farthestReach = 10'000;
/// As a share of the model's size.
constexpr double mostError = 0.05;

struct Extent {
    Vector least{stage::infinitelyFar, stage::infinitelyFar, stage::infinitelyFar};
    Vector most = least * -1;

    [[nodiscard]] bool empty() const { return least.x > most.x; }
    void add(Vector v) {
        least = {std::min(least.x, v.x), std::min(least.y, v.y), std::min(least.z, v.z)};
        most = {std::max(most.x, v.x), std::max(most.y, v.y), std::max(most.z, v.z)};
    }
};

double largestOf(Vector v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

Vector timesEach(Vector a, Vector b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <typename Integer>
std::array<Integer, 3> roundedTo(Vector v) {
    const auto whole = [](double x) {
        constexpr double limit = sizeof(Integer) == 2 ? largestShort : 1 << 30;
        return static_cast<Integer>(std::isnan(x) ? 0 : maths::round(std::clamp(x, -limit, limit)));
    };
    return {whole(v.x), whole(v.y), whole(v.z)};
}

rig::Quaternion roundedTurn(const Four& turn) {
    const rig::Short3 axis = roundedTo<std::int16_t>(vectorOf(turn) * rig::one);
    return {axis[0], axis[1], axis[2], static_cast<std::int16_t>(maths::round(turn[3] * rig::one))};
}

/// How much of a scale to move out of the matrix: all that it has at rest, unless the rest would pass `room`.
double foldedFactor(double rest, double most, double room) {
    if (rest == 0) return most > 0 ? most : 1;
    return std::abs(rest) * room >= most ? rest : most / room;
}

class Fitter {
public:
    explicit Fitter(Draft draft) : draft_(std::move(draft)), fits_(draft_.nodes.size()) {}

    Result<rig::Model> fit() {
        measureMeshes();
        std::size_t allowance = mostKeys;
        for (Animation& animation : draft_.animations) {
            if (!resample(animation, allowance))
                return failure("", cat("its clips pass the limit of ", mostKeys, " keys at '", animation.name, "'"));
            takeOutTravel(draft_, animation, height());
        }
        foldScales();
        if (const Status chosen = chooseUnit(); !chosen) return chosen.error();

        rig::Model model{.millimetresPerUnit = unit_ * stage::millimetresPerMetre,
                         .height = std::max(1, roundedTo<std::int32_t>({height() / unit_, 0, 0})[0])};
        for (std::size_t i = 0; i < fits_.size(); ++i) model.parts.push_back(partOf(i));
        for (const Animation& animation : draft_.animations) model.clips.push_back(clipOf(animation, model));
        if (const std::string fault = faultIn(model); !fault.empty()) return failure("", fault);
        if (const Status faithful = checkPoses(model); !faithful) return faithful.error();

        for (rig::Mesh& mesh : draft_.appearance.meshes)
            for (rig::Bone& bone : mesh.bones) bone = boneOf(bone.part, within(intoUnits(bone.part), axesOf(bone)));
        if (const Status sound = validate(draft_.appearance, model.parts.size()); !sound) return sound.error();
        model.appearance = std::make_shared<const rig::Appearance>(std::move(draft_.appearance));
        return model;
    }

private:
    struct NodeFit {
        /// The vertices that follow it more than any other, in its own frame.
        Extent meshes;
        bool leaf = true;
        /// The largest size of its scale on each axis, and of its offset, in any clip.
        Vector mostScale;
        double mostOffset = 0;
        /// What is taken out of its own scale, and out of its whole branch's. Only a leaf's axes differ.
        Vector folded{1, 1, 1};
        Vector gathered{1, 1, 1};
        double growth = 1;
    };

    void measureMeshes() {
        const std::vector<Axes> frames = framesAt(draft_, nullptr, 0);
        for (const rig::Mesh& mesh : draft_.appearance.meshes) {
            const std::size_t each = mesh.vertices.empty() ? 0 : mesh.influences.size() / mesh.vertices.size();
            const rig::Influence rigid{0, 1};
            for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
                const auto influences = each == 0 ? std::span(&rigid, 1) : std::span(&mesh.influences[i * each], each);
                const rig::Influence* heaviest = influences.data();
                const Vector at = vectorOf(mesh.vertices[i].at);
                Vector posed;
                for (const rig::Influence& influence : influences) {
                    const rig::Bone& bone = mesh.bones[influence.bone];
                    posed = posed + frames[bone.part].at(axesOf(bone).at(at)) * influence.weight;
                    if (influence.weight > heaviest->weight) heaviest = &influence;
                }
                const rig::Bone& bone = mesh.bones[heaviest->bone];
                fits_[bone.part].meshes.add(axesOf(bone).at(at));
                whole_.add(posed);
            }
        }
        if (whole_.empty())
            for (const Axes& frame : frames) whole_.add(frame.origin);
    }

    [[nodiscard]] double size() const { return std::max(0.001, largestOf(whole_.most - whole_.least)); }
    [[nodiscard]] double height() const { return whole_.most.y > size() * 1e-4 ? whole_.most.y : size(); }

    void note(std::size_t node, Property property, const Four& value) {
        NodeFit& fit = fits_[node];
        if (property == Offset) fit.mostOffset = std::max(fit.mostOffset, largestOf(vectorOf(value)));
        if (property != Scale) return;
        fit.mostScale = {std::max(fit.mostScale.x, std::abs(value[0])), std::max(fit.mostScale.y, std::abs(value[1])),
                         std::max(fit.mostScale.z, std::abs(value[2]))};
    }

    void foldScales() {
        for (std::size_t i = 1; i < fits_.size(); ++i) {
            fits_[draft_.nodes[i].parent].leaf = false;
            for (const Property property : properties) note(i, property, draft_.nodes[i].rest[property]);
        }
        for (const Animation& animation : draft_.animations)
            for (const Track& track : animation.tracks)
                for (const Four& value : track.values) note(track.node, track.property, value);
        for (std::size_t i = 1; i < fits_.size(); ++i) {
            NodeFit& fit = fits_[i];
            const NodeFit& parent = fits_[draft_.nodes[i].parent];
            const Vector rest = vectorOf(draft_.nodes[i].rest[Scale]);
            const double room = mostGrowth / parent.growth;
            const double even = foldedFactor(largestOf(rest), largestOf(fit.mostScale), room);
            fit.folded = fit.leaf ? Vector{foldedFactor(rest.x, fit.mostScale.x, room),
                                           foldedFactor(rest.y, fit.mostScale.y, room),
                                           foldedFactor(rest.z, fit.mostScale.z, room)}
                                  : Vector{even, even, even};
            fit.gathered = timesEach(parent.gathered, fit.folded);
            fit.growth = parent.growth * std::max(1.0, largestOf(fit.mostScale) / even);
        }
    }

    Status chooseUnit() {
        // Volumes and the height have 32 bits, so meshes matter only when the offsets are tiny beside them.
        constexpr double meshAllowance = 16;
        constexpr double leastSpan = 0.001;
        double largest = std::max(leastSpan, size() / meshAllowance);
        for (std::size_t i = 1; i < fits_.size(); ++i) {
            const NodeFit& fit = fits_[i];
            const double offset = fit.mostOffset * fits_[draft_.nodes[i].parent].gathered.x;
            const double reach = fit.meshes.empty() ? 0
                                                    : std::max(largestOf(timesEach(fit.meshes.least, fit.gathered)),
                                                               largestOf(timesEach(fit.meshes.most, fit.gathered)));
            if (!(offset <= farthestReach && reach <= farthestReach && std::isfinite(largestOf(fit.gathered))))
                return failure(
                    "", cat("node '", draft_.nodes[i].name, "' reaches past the limit of ", farthestReach, " m"));
            largest = std::max({largest, offset, reach / meshAllowance});
        }
        unit_ = largest / largestShort;
        return Done{};
    }

    /// From a node's frame in the draft to its part's.
    [[nodiscard]] Axes intoUnits(std::size_t node) const {
        const Vector factors = fits_[node].gathered * (1 / unit_);
        return {{}, {factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}};
    }

    [[nodiscard]] rig::Short3 offsetOf(std::size_t node, const Four& offset) const {
        return roundedTo<std::int16_t>(intoUnits(draft_.nodes[node].parent).along(vectorOf(offset)));
    }

    [[nodiscard]] rig::Short3 scaleOf(std::size_t node, const Four& scale) const {
        const Vector folded = fits_[node].folded;
        return roundedTo<std::int16_t>(Vector{scale[0] / folded.x, scale[1] / folded.y, scale[2] / folded.z} *
                                       rig::one);
    }

    [[nodiscard]] rig::Part partOf(std::size_t index) const {
        const Node& node = draft_.nodes[index];
        rig::Part part{node.name, static_cast<std::uint16_t>(node.parent), offsetOf(index, node.rest[Offset]),
                       roundedTurn(node.rest[Turn]), scaleOf(index, node.rest[Scale])};
        if (const Extent& meshes = fits_[index].meshes; !meshes.empty()) {
            Extent volume;
            volume.add(intoUnits(index).at(meshes.least));
            volume.add(intoUnits(index).at(meshes.most));
            part.volume = {roundedTo<std::int32_t>(volume.least), roundedTo<std::int32_t>(volume.most)};
        }
        return part;
    }

    [[nodiscard]] rig::Clip clipOf(const Animation& animation, const rig::Model& model) const {
        rig::Clip clip{animation.name, {0, 0}, {}, roundedTo<std::int32_t>({animation.stride / unit_, 0, 0})[0]};
        std::map<std::size_t, rig::Channel> channels;
        for (const Track& track : animation.tracks) {
            clip.times = track.times;
            rig::Channel& channel = channels[track.node];
            channel.part = static_cast<std::uint16_t>(track.node);
            for (const Four& value : track.values) {
                if (track.property == Offset) channel.offsets.push_back(offsetOf(track.node, value));
                if (track.property == Turn) channel.turns.push_back(roundedTurn(value));
                if (track.property == Scale) channel.scales.push_back(scaleOf(track.node, value));
            }
        }
        // Exporters key every joint's scale, though it seldom changes.
        for (auto& [part, channel] : channels) {
            const rig::Short3 rest = model.parts[part].scale;
            const bool scaledElsewhere = fits_[part].growth > fits_[draft_.nodes[part].parent].growth * 1.001;
            if (!scaledElsewhere &&
                std::count(channel.scales.begin(), channel.scales.end(), rest) == std::ssize(channel.scales))
                channel.scales.clear();
            clip.channels.push_back(std::move(channel));
        }
        return clip;
    }

    /// Scales that nearly cancel, or a very long chain, can lose more than any rule of thumb would foresee.
    [[nodiscard]] Status checkPoses(const rig::Model& model) const {
        constexpr std::size_t trials = 4;
        if (Status rest = checkPose(poseAlone(model, nullptr, 0), framesAt(draft_, nullptr, 0)); !rest) return rest;
        for (std::size_t i = 0; i < model.clips.size() * trials; ++i) {
            const rig::Clip& clip = model.clips[i / trials];
            const std::uint32_t time = clip.times[clip.times.size() * (i % trials) / trials];
            Status pose =
                checkPose(poseAlone(model, &clip, time), framesAt(draft_, &draft_.animations[i / trials], time));
            if (!pose) return pose;
        }
        return Done{};
    }

    [[nodiscard]] Status checkPose(const rig::Pose& pose, const std::vector<Axes>& frames) const {
        struct Probe {
            std::size_t part;
            Vector local;
        };
        std::vector<Probe> probes;
        Extent posed = whole_;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            if (fits_[i].meshes.empty()) continue;
            for (const Vector local : {fits_[i].meshes.least, fits_[i].meshes.most}) {
                probes.push_back({i, local});
                posed.add(frames[i].at(local));
            }
        }
        const double allowed = mostError * largestOf(posed.most - posed.least) + 0.001;
        for (const auto& [part, local] : probes) {
            const rig::Affine m = partToWorld(pose, part);
            const Vector v = intoUnits(part).at(local);
            const auto row = [&](int i) { return m[i][0] * v.x + m[i][1] * v.y + m[i][2] * v.z + m[i][3]; };
            const Vector error =
                Vector{row(0), row(1), row(2)} * (1 / stage::millimetresPerMetre) - frames[part].at(local);
            if (!(lengthOf(error) <= allowed))
                return failure("", cat("node '", draft_.nodes[part].name, "' cannot be posed faithfully in 16 bits"),
                               "apply the scales above it, and keep the model near its origin");
        }
        return Done{};
    }

    Draft draft_;
    std::vector<NodeFit> fits_;
    /// At rest.
    Extent whole_;
    /// In metres.
    double unit_ = 1;
};

} // namespace

Result<rig::Model> fit(Draft draft) {
    return Fitter(std::move(draft)).fit();
}

} // namespace troupe::formats::draft
