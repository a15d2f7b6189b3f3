#pragma once

#include "world/pack.hpp"
#include "world/pack/fields.hpp"

// The sections that hold a story's script and words.
namespace troupe::world::pack {

struct Script {
    script::SourceFile file;
    /// For each path that it imports, as written, the name of the section that it leads to.
    std::map<std::string, std::string> imports;
};

/// For each id that the compiler gives, the lasting ids of the lines that it gives it to, in order.
using LineIds = std::map<std::string, std::vector<std::string>>;

/// The section of each character's puppet, by the name that its `puppet` field gives.
using PuppetNames = std::map<std::string, std::string>;

/// The lines that have an id, in the order of the source, which a later compiler cannot change.
[[nodiscard]] std::vector<script::Text*> linesInOrder(script::Program& program);

void describe(Fields& fields, PackHeading& heading);
void describe(Fields& fields, Script& script);
void describe(Fields& fields, LineIds& ids);
void describe(Fields& fields, PuppetNames& names);
/// Without its locale, which names the section.
void describe(Fields& fields, screenplay::StringTable& table);
void describe(Fields& fields, screenplay::Voices& voices);
void describe(Fields& fields, SoundFormats& formats);
void describe(Fields& fields, PackedLips& lips);

} // namespace troupe::world::pack
