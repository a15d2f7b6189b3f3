#pragma once

#include "formats/pack/writer.hpp"
#include "world/pack/story_sections.hpp"

namespace troupe::formats {

/// What a pack needs that a finished story no longer shows. It is gathered while the story is loaded.
struct Ingredients {
    int tolerance = 0;
    /// It has the art.
    PackWriter writer;
    /// For each script, what each of its imports led to.
    std::map<std::string, std::map<std::string, std::string>> imports;
    world::pack::LineIds ids;
    bool generated = false;
    /// The scripts that Yarn becomes have names of their own.
    bool scriptsArePaths = true;
};

} // namespace troupe::formats
