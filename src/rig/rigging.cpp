#include "rig/rigging.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "rig/shapes.hpp"
#include "rig/stand_in_rig.hpp"
#include "stage/declarations.hpp"
#include "stage/stand_in.hpp"

#include <algorithm>

namespace troupe::rig {
namespace {

using script::Constant;
using script::ThingId;

/// The first part whose name, without its punctuation, has the first of the words that any has.
std::optional<PartIndex> partLike(const Model& model, std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        for (std::size_t i = 0; i < model.parts.size(); ++i) {
            std::string name = toLower(model.parts[i].name);
            std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
            if (name.find(word) != std::string::npos) return static_cast<PartIndex>(i);
        }
    }
    return std::nullopt;
}

/// Of the parts that are named like an arm, the one farthest to the body's right.
std::optional<PartIndex> endOfRightArm(const Pose& rest) {
    std::optional<PartIndex> end;
    for (std::size_t i = 0; i < rest.parts.size(); ++i) {
        const bool isArm = toLower(rest.model->parts[i].name).find("arm") != std::string::npos;
        if (isArm && rest.parts[i].joint[0] < (end ? rest.parts[*end].joint[0] : 0)) end = static_cast<PartIndex>(i);
    }
    return end;
}

std::optional<Swivel> swivelOf(const Pose& rest, std::optional<PartIndex> part) {
    if (!part) return std::nullopt;
    if (*part == 0) return Swivel{};
    const Matrix axes = transposed(rest.parts[rest.model->parts[*part].parent].intoPart);
    return Swivel{*part, normalised(axes[0]), normalised(axes[1])};
}

/// A story's own command of one of these names is no sign that it reads poses.
bool asksForPoses(const script::Program& program) {
    const auto isOurs = [&](const auto& link) {
        const std::string& name = link.first;
        if (name != "touching" && name != "joint" && name != "grab" && name != "lookAt") return false;
        const auto& kinds = program.vocabulary.kinds();
        return std::none_of(kinds.begin(), kinds.end(),
                            [&](const script::Kind& kind) { return kind.declared && findNamed(kind.commands, name); });
    };
    return std::any_of(program.chains.begin(), program.chains.end(),
                       [&](const script::Chain& chain) { return !chain.links.empty() && isOurs(chain.links.front()); });
}

class Rigger {
public:
    Rigger(stage::Declarations& in, ModelSource* models, Rigging& rigging)
        : in_(in), models_(models), rigging_(rigging) {}

    Fitting character(ThingId thing) {
        Fitting fitting{.build = buildFor(thing), .eyes = {0, stage::standInEyeLevel, 0}};
        fitting.girth = stage::standInHalfWidth;
        // The names of a model that is not there cannot be checked.
        const bool missing = fitting.build == nullptr && in_.stated(thing, "model") != nullptr;
        const Model& model = rigging_.modelOf(fitting);
        const auto statedPart = [&](std::string_view field) -> std::optional<PartIndex> {
            const Constant* name = in_.stated(thing, field);
            if (name == nullptr || name->isArray || missing) return std::nullopt;
            const std::optional<PartIndex> part = partNamed(model, name->value.asText());
            if (!part) {
                in_.complain(name->position, cat(in_.program[thing].name, " has no joint '", name->value.asText(), "'"),
                             partHint(model, name->value.asText()));
            }
            return part;
        };
        fitting.hand = statedPart("hand");
        const std::optional<PartIndex> head = statedPart("head");
        if (const Constant* hand = in_.stated(thing, "hand"); hand != nullptr && hand->isArray) {
            fitting.handAt = toVector(in_.point(*hand, hand->position));
        } else if (!fitting.hand) {
            fitting.hand = fitting.build == nullptr
                               ? partNamed(model, "hand.R")
                               : partLike(model, {"righthand", "handr", "rhand", "wristr", "jaw", "mouth"});
        }
        if (const Constant* collides = in_.stated(thing, "collides")) {
            fitting.byParts = collides->value.asText() == "parts";
            if (!fitting.byParts && collides->value.asText() != "capsule")
                in_.complain(collides->position, R"('collides' must be "parts" or "capsule")");
        }
        if (fitting.build != nullptr) fitModel(fitting, head);
        return fitting;
    }

    PropFitting prop(ThingId thing, stage::Prop& prop) {
        const Constant* bounce = in_.stated(thing, "bounce");
        if (bounce != nullptr && !(bounce->value.asNumber() >= 0 && bounce->value.asNumber() <= 1))
            in_.complain(bounce->position, "'bounce' must be from 0 to 1");
        const Build* build = buildFor(thing);
        if (build == nullptr) return {};
        const Model& model = build->model;
        if (in_.stated(thing, "size") != nullptr) return {build, std::max(1.0, 1.0 * prop.size.y) / model.height};
        prop.size = toPoint((build->most - build->least) * model.millimetresPerUnit);
        return {build, model.millimetresPerUnit};
    }

private:
    static void fitModel(Fitting& fitting, std::optional<PartIndex> head) {
        const Build& build = *fitting.build;
        const Model& model = build.model;
        const Pose rest = poseAlone(model, nullptr, 0);
        if (!fitting.hand && !fitting.handAt) fitting.hand = endOfRightArm(rest);
        if (!head) head = partLike(model, {"head", "skull", "neck"});
        fitting.head = swivelOf(rest, head);
        const std::optional<PartIndex> jaw = partLike(model, {"jaw", "mouth"});
        if (jaw != head) fitting.jaw = swivelOf(rest, jaw);
        const double height = model.height;
        if (head) {
            // The joint is at the neck, and the face is in the middle of what hangs on it.
            stage::Vector face = placeOf(rest.parts[*head].joint);
            if (model.parts[*head].volume) face = boxOf(rest, *head).origin;
            fitting.eyes = face * (1 / (height * model.millimetresPerUnit));
        }
        const stage::Vector size = build.most - build.least;
        fitting.girth = std::max(fitting.girth, std::min(size.x, size.z) / 2 / height);
    }

    const Build* buildFor(ThingId thing) {
        const Constant* field = in_.stated(thing, "model");
        if (field == nullptr || models_ == nullptr) return nullptr;
        if (in_.stated(thing, "sprite") != nullptr) {
            in_.complain(field->position, cat("'", in_.program[thing].name, "' has both a model and a sprite"),
                         "keep one of the two");
            return nullptr;
        }
        const std::string name(field->value.asText());
        const auto [known, fresh] = known_.try_emplace(name);
        if (!fresh) return known->second;
        Result<Model> model = models_->model(name);
        if (!model) {
            in_.complain(*field, model.error());
        } else if (const std::string fault = faultIn(*model); !fault.empty()) {
            in_.complain(*field, failure(name, cat("the model cannot be posed: ", fault)));
        } else {
            known->second = rigging_.builds.emplace_back(std::make_unique<Build>(std::move(*model))).get();
        }
        return known->second;
    }

    stage::Declarations& in_;
    ModelSource* models_;
    Rigging& rigging_;
    std::map<std::string, const Build*> known_;
};

} // namespace

Rigging buildRigging(const script::Program& program, stage::Staging& staging, ModelSource* models,
                     Diagnostics& diagnostics) {
    Rigging rigging{.standIn = std::make_unique<Model>(standInParts())};
    stage::Declarations in{program, nullptr, diagnostics, staging};
    Rigger rigger(in, models, rigging);
    for (const ThingId thing : staging.characters) rigging.characters.push_back(rigger.character(thing));
    for (std::size_t i = 0; i < staging.props.size(); ++i)
        rigging.props.push_back(rigger.prop(staging.props[i], staging.scenery.props[i]));
    const auto hasModel = [](const Fitting& fitting) { return fitting.build != nullptr; };
    rigging.used = asksForPoses(program) || std::any_of(rigging.characters.begin(), rigging.characters.end(), hasModel);
    // A pose tells the script where the engine put a speaker.
    staging.observed = staging.observed || asksForPoses(program);
    return rigging;
}

} // namespace troupe::rig
