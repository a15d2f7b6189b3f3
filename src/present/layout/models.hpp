#pragma once

#include "present/frame.hpp"
#include "present/model/facets.hpp"
#include "present/moment.hpp"
#include "rig/pose.hpp"

#include <list>

namespace troupe::present {

/// Keeps the facets of models that have not moved, so that they cost nothing and their items compare equal.
class FacetCache {
public:
    /// The result is given again until `sweep` has twice been called without its being asked for.
    [[nodiscard]] std::shared_ptr<const Facets> facetsOf(PosedModel model, const stage::Projection& projection);
    void sweep();
    void clear() { entries_.clear(); }

private:
    struct Entry {
        PosedModel model;
        stage::Camera camera;
        ScreenSize screen;
        std::shared_ptr<const Facets> facets;
        int sweepsUnused = 0;
    };
    std::list<Entry> entries_;
};

[[nodiscard]] PosedModel posedModelOf(const rig::Pose& pose, const stage::Looks& looks, ModelFace face = {});

/// A figure that has a model, with the face that the moment gives it.
[[nodiscard]] PosedModel posedModelOf(const stage::Figure& figure, const Moment& moment);

/// A box that is on the move, and so cannot be part of the setting.
[[nodiscard]] PosedModel posedModelOf(const PropBox& box);

/// The middle of the ground that a figure's posed parts are over, and half its width.
[[nodiscard]] std::pair<stage::Vector, double> footprintOf(const stage::Figure& figure);

/// The point below `place` on the highest floor that is under it.
[[nodiscard]] stage::Vector groundUnder(stage::Vector place, const stage::Tableau& tableau);

} // namespace troupe::present
