#include "capi/actors.hpp"

namespace troupe::capi {
namespace {

struct ShownPose : Kept {
    TroupePose pose{};
    /// Copies, as a reload may free the model while the host still has these.
    std::vector<std::string> partNames;
    std::vector<const char*> names;
    std::vector<std::int32_t> parents;
    std::vector<double> matrices;

    void show(const rig::Pose& posed) {
        const std::size_t count = posed.parts.size();
        partNames.resize(count);
        names.resize(count);
        parents.resize(count);
        matrices.clear();
        for (std::size_t i = 0; i < count; ++i) {
            const rig::Part& part = posed.model->parts[i];
            names[i] = (partNames[i] = part.name).c_str();
            parents[i] = i == 0 ? -1 : part.parent;
            for (const auto& row : partToWorld(posed, i))
                matrices.insert(matrices.end(),
                                {row[0] / posed.millimetresPerUnit, row[1] / posed.millimetresPerUnit,
                                 row[2] / posed.millimetresPerUnit, row[3] / stage::millimetresPerMetre});
        }
        pose = {sizeof pose,     static_cast<std::uint32_t>(count),
                names.data(),    parents.data(),
                matrices.data(), posed.millimetresPerUnit / stage::millimetresPerMetre};
    }
};

} // namespace
} // namespace troupe::capi

using namespace troupe;
using namespace troupe::capi;

TroupeStatus troupe_pose(TroupeWorld* world, const char* actor, const TroupePose** pose) {
    clear(pose);
    return reading(world, [&](WorldBody& body) -> TroupeStatus {
        stage::Figure figure;
        if (!body.needs(pose, "pose")) return TROUPE_BAD_ARGUMENT;
        if (const TroupeStatus status = takeActor(body, actor, figure.id)) return status;
        const world::Systems& systems = body.world->systems();
        if (systems.stage.actor(figure.id).present()) systems.rig.dress(figure, stage::Motion::Smooth);
        auto& shown = Kept::in<ShownPose>(body.poses);
        if (figure.body)
            shown.show(*figure.body);
        else
            shown.show({});
        *pose = &shown.pose;
        return TROUPE_OK;
    });
}
