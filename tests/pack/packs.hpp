#pragma once

#include "art/pictures.hpp"
#include "base/text.hpp"
#include "formats/pack/build.hpp"
#include "formats/pack/writer.hpp"
#include "script/running.hpp"
#include "world/pack/art_sections.hpp"
#include "world/pack/layout.hpp"
#include "world/pack/story_sections.hpp"

namespace troupe::testing {

namespace pack = world::pack;

/// A small story that uses every kind of section.
inline std::filesystem::path smallStory() {
    return sourceFolder() / "tests/pack/story";
}

inline std::string packOf(const std::filesystem::path& story, int tolerance = 0) {
    formats::BuiltPack built = formats::buildPack(story, {tolerance});
    if (!built.story) throw std::runtime_error(describe(built.diagnostics.back()));
    return std::move(built.bytes);
}

/// A copy of the small story, to edit.
struct StoryCopy : Scratch {
    StoryCopy() { std::filesystem::copy(smallStory(), path(), std::filesystem::copy_options::recursive); }
};

/// A writer that has the sections of a pack, to change some and lay them out again with the right checksums.
inline formats::PackWriter writerOf(const std::string& bytes) {
    const world::Pack opened = got(world::Pack::open(bytes));
    formats::PackWriter writer;
    for (const world::PackSection& section : opened.sections())
        writer.add(section.kind, section.name, got(opened.contents(section)), section.required);
    return writer;
}

/// Empty when it loads.
inline std::string refusalOf(std::string_view bytes, const world::PackOptions& options = {}) {
    const Result<world::Pack> opened = world::Pack::open(bytes);
    if (!opened) return describe(opened.error());
    const world::MadeStory made = opened->story(options);
    return made.story ? "" : describe(made.diagnostics.at(0));
}

} // namespace troupe::testing
