#pragma once

#include "script/program.hpp"
#include "stage/art_source.hpp"

#include <memory>

namespace troupe::stage {

/// All that the stage makes of a program and its art. It never changes, so any number of worlds can share it.
struct Staging {
    Scenery scenery;
    /// The size of the picture in which clicks are given and visibility is judged.
    ScreenSize screen;

    /// The thing behind each set, mark and so on. What a map or the engine supplied has none.
    std::vector<script::ThingId> sets, marks, props, links, views;
    /// The first actors, in the order declared, and their art.
    std::vector<script::ThingId> characters;
    std::vector<const Sprite*> sprites;
    /// For each thing of one of those kinds, its place in its list.
    std::vector<std::uint32_t> indexOfThing;

    /// Characters declared with `attention`, or that handle `sight`.
    std::vector<ActorId> watchers;
    /// Whether the script could tell where the engine put a speaker, or where the automatic camera is.
    bool observed = false;
    /// Whether the story declares no set and places nobody.
    bool unstaged = true;

    /// What the scenery's and the sprites' pointers point to.
    std::vector<std::unique_ptr<Image>> images;
    std::vector<std::unique_ptr<DepthLayer>> depthLayers;
    std::vector<std::unique_ptr<Sprite>> ownSprites;

    /// Names nothing when `thing` is not in `list`.
    template <typename Id>
    [[nodiscard]] Id idIn(const std::vector<script::ThingId>& list, script::ThingId thing) const {
        if (thing.index >= indexOfThing.size()) return {};
        const std::uint32_t index = indexOfThing[thing.index];
        return index < list.size() && list[index] == thing ? Id{index} : Id{};
    }
    [[nodiscard]] ActorId actorOf(script::ThingId thing) const { return idIn<ActorId>(characters, thing); }
    [[nodiscard]] SetId setOf(script::ThingId thing) const { return idIn<SetId>(sets, thing); }
    [[nodiscard]] MarkId markOf(script::ThingId thing) const { return idIn<MarkId>(marks, thing); }
    [[nodiscard]] PropId propOf(script::ThingId thing) const { return idIn<PropId>(props, thing); }
    [[nodiscard]] ViewId viewOf(script::ThingId thing) const { return idIn<ViewId>(views, thing); }

    /// One in `preferred` wins over others of that name.
    [[nodiscard]] MarkId markNamed(std::string_view name, SetId preferred) const;
    /// A path that joins the two. One that was written in this direction wins.
    [[nodiscard]] PathId pathBetween(MarkId from, MarkId to) const;
};

/// Reads the story's sets and characters, and bakes their art. With no `art`, as for a story that has no folder,
/// everything is left to the stand-ins. Each fault is reported at the field that caused it.
[[nodiscard]] Staging buildStaging(const script::Program& program, ArtSource* art, Diagnostics& diagnostics,
                                   ScreenSize screen = {});

} // namespace troupe::stage
