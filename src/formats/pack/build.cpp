#include "formats/pack/build.hpp"

#include "formats/pack/ingredients.hpp"
#include "formats/pack/pack_file.hpp"
#include "formats/pack/sounds.hpp"
#include "world/pack/art_sections.hpp"
#include "world/pack/layout.hpp"

namespace troupe::formats {

namespace fs = std::filesystem;
namespace pack = world::pack;

namespace {

/// A pack says nothing of where its story lay on the builder's machine.
std::string nameWithin(const fs::path& folder, const std::string& file) {
    if (file.empty()) return "";
    std::error_code ignored;
    const fs::path path = fs::absolute(file, ignored);
    for (const fs::path& name :
         {path.lexically_normal().lexically_relative(fs::absolute(folder, ignored).lexically_normal()),
          fs::relative(path, folder, ignored)})
        if (!name.empty() && *name.begin() != "..") return name.generic_string();
    return path.filename().string();
}

void addScripts(const LoadedStory& loaded, Ingredients& ingredients) {
    const auto& entries = loaded.story->program->sources.entries();
    std::map<std::string, std::string> shortened;
    const auto within = [&](const std::string& file) {
        const auto [known, fresh] = shortened.try_emplace(file);
        return fresh ? known->second = nameWithin(loaded.folder, file) : known->second;
    };
    const auto nameOf = [&](const std::string& name) { return ingredients.scriptsArePaths ? within(name) : name; };
    // The last is the engine's own.
    for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
        pack::Script script{entries[i].file, ingredients.imports[entries[i].file.name]};
        for (auto& [written, name] : script.imports) name = nameOf(name);
        for (auto& [place, line] : script.file.origins) place.file = within(place.file);
        ingredients.writer.add(pack::scriptKind, nameOf(script.file.name), pack::encodeSection(script));
    }
    world::PackHeading heading{loaded.story->manifest, ingredients.generated, loaded.renamed};
    heading.manifest.main = nameOf(entries.front().file.name);
    ingredients.writer.add(pack::storyKind, "", pack::encodeSection(heading));
    if (!ingredients.ids.empty()) ingredients.writer.add(pack::idsKind, "", pack::encodeSection(ingredients.ids));
}

void addPuppets(const world::Story& story, PackWriter& writer) {
    pack::PuppetNames names;
    std::map<std::size_t, std::string> sections;
    for (const auto& [character, index] : story.media.puppetOfCharacter) {
        const std::string name(story.program->field(character, "puppet").value.asText());
        const auto [section, fresh] = sections.try_emplace(index, name);
        if (fresh) writer.add(pack::puppetKind, name, pack::encodeSection(story.media.puppets[index]));
        names[name] = section->second;
    }
    if (!names.empty()) writer.add(pack::puppetsKind, "", pack::encodeSection(names));
}

Result<std::string> bakedStory(const LoadedStory& loaded, Ingredients& ingredients, Diagnostics& found) {
    const world::Story& story = *loaded.story;
    PackWriter& writer = ingredients.writer;
    addScripts(loaded, ingredients);
    for (const screenplay::StringTable& table : story.strings)
        writer.add(pack::stringsKind, table.locale, pack::encodeSection(table));
    addPuppets(story, writer);
    for (const auto& [name, image] : story.media.images)
        writer.add(pack::overlayKind, name, pack::encodeSection(image));
    if (const Status added = addSounds(story, loaded.folder, writer, found); !added) return added.error();
    return writer.finish(loaded.folder.string());
}

} // namespace

BuiltPack buildPack(const fs::path& path, const BuildOptions& options) {
    Ingredients ingredients{options.tolerance};
    LoadedStory loaded = loadStory(path, {.start = options.start, .ingredients = &ingredients});
    BuiltPack built{.diagnostics = std::move(loaded.diagnostics)};
    if (!loaded.story) return built;
    if (loaded.pack) return {loaded.pack->bytes, std::move(built.diagnostics), std::move(loaded.story)};

    Result<std::string> bytes = bakedStory(loaded, ingredients, built.diagnostics);
    ingredients = {};
    loaded = {};
    const Result<world::Pack> opened = bytes ? world::Pack::open(*bytes, path.string()) : bytes.error();
    world::MadeStory made =
        opened ? opened->story({.mostBytes = mostForAPack}) : world::MadeStory{nullptr, {opened.error()}};
    if (!made.story)
        built.diagnostics.insert(built.diagnostics.end(), made.diagnostics.begin(), made.diagnostics.end());
    if (hasErrors(built.diagnostics)) return built;
    return {std::move(*bytes), std::move(built.diagnostics), std::move(made.story)};
}

} // namespace troupe::formats
