// Making a story from a pack's sections.
#include "world/pack/model_section.hpp"
#include "world/pack/reader.hpp"

namespace troupe::world {
namespace {

class PackedAssets final : public AssetSource, public stage::ArtSource, public rig::ModelSource {
public:
    PackedAssets(const Pack& pack, std::uint64_t mostBytes) : pack_(pack), reader_(pack, mostBytes) {}

    /// The first section that could not be read. What goes wrong after it is only its consequence.
    std::optional<Diagnostic> fault;

    template <typename Item>
    Result<Item> read(std::string_view kind, std::string_view name = "") {
        return fault ? *fault : noted(reader_.read<Item>(kind, name));
    }

    Result<script::SourceFile> source(const std::string& name) {
        if (imports_.contains(name)) return script::SourceFile{name};
        Result<pack::Script> script = read<pack::Script>(pack::scriptKind, name);
        if (!script) return script.error();
        imports_[name] = std::move(script->imports);
        script->file.name = name;
        return std::move(script->file);
    }

    Result<script::SourceFile> import(const std::string& importer, const std::string& path) {
        const std::map<std::string, std::string>& imports = imports_[importer];
        const auto found = imports.find(path);
        return found != imports.end() ? source(found->second) : failure("", "it is not in the pack");
    }

    stage::ArtSource& art() override { return *this; }
    rig::ModelSource* models(Diagnostics&) override { return this; }

    Result<rig::Model> model(std::string_view name) override { return read<rig::Model>(pack::modelKind, name); }

    Result<stage::Image> image(std::string_view name) override { return read<stage::Image>(pack::imageKind, name); }

    Result<stage::DepthLayer> greyLevels(std::string_view name, bool whiteIsNear) override {
        return read<stage::DepthLayer>(pack::depthKind, pack::depthSectionName(name, whiteIsNear));
    }

    Result<stage::Sprite> sprite(std::string_view name, stage::Millimetres height) override {
        Result<pack::UnsizedSprite> unsized = read<pack::UnsizedSprite>(pack::spriteKind, name);
        if (!unsized) return unsized.error();
        return std::move(*unsized).sized(height);
    }

    Result<stage::MapScenery> map(std::string_view name, stage::Millimetres tileWidth) override {
        return read<stage::MapScenery>(pack::mapKind, pack::mapSectionName(name, tileWidth));
    }

    void addStrings(Story& story, Diagnostics&) override {
        giveLastingIds(*story.program);
        for (const PackSection& section : pack_.sectionsOf(pack::stringsKind)) {
            Result<screenplay::StringTable> table = read<screenplay::StringTable>(section.kind, section.name);
            if (!table) return;
            table->locale = section.name;
            (section.name == story.strings[0].locale ? story.strings[0] : story.strings.emplace_back()) =
                std::move(*table);
        }
    }

    void addMedia(Story& story, Diagnostics&) override {
        story.media.voices = readIfThere<screenplay::Voices>(pack::voicesKind);
        addPuppets(*story.program, story.media);
        for (const PackSection& section : pack_.sectionsOf(pack::overlayKind))
            if (Result<stage::Image> image = read<stage::Image>(section.kind, section.name))
                story.media.images.emplace(section.name, std::move(*image));
        addTunes(story);
        // A host reads these as it needs them, and by then it is too late to refuse the pack.
        (void)readIfThere<SoundFormats>(pack::soundsKind);
        for (const PackSection& section : pack_.sectionsOf(pack::lipsKind))
            (void)read<PackedLips>(section.kind, section.name);
    }

private:
    template <typename Item>
    Result<Item> noted(Result<Item> result) {
        if (!result && !fault) fault = result.error();
        return result;
    }

    template <typename Item>
    Item readIfThere(std::string_view kind) {
        Result<Item> item = noted(reader_.readIfThere<Item>(kind));
        return item ? std::move(*item) : Item{};
    }

    void giveLastingIds(script::Program& program) {
        auto ids = readIfThere<pack::LineIds>(pack::idsKind);
        const std::vector<script::Text*> lines = pack::linesInOrder(program);
        for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
            const auto found = ids.find((*line)->id);
            if (found == ids.end() || found->second.empty()) continue;
            (*line)->id = std::move(found->second.back());
            found->second.pop_back();
        }
    }

    void addTunes(Story& story) {
        // A note can be written in three bytes.
        constexpr std::uint64_t growth = 16;
        for (const PackSection& section : pack_.sectionsOf(pack::midiKind)) {
            const Result<std::string> bytes = noted(reader_.contents(section.kind, section.name, growth));
            if (!bytes) return;
            Result<life::Tune> tune = life::readMidi(*bytes, pack_.file());
            if (!tune)
                tune = pack::damaged(pack_.file(), pack::titleOf(section.kind, section.name) + " makes no sense");
            if (tune = noted(std::move(tune)); !tune) return;
            story.tunes.files.emplace(section.name, std::move(*tune));
        }
    }

    void addPuppets(const script::Program& program, talk::Media& media) {
        auto sections = readIfThere<pack::PuppetNames>(pack::puppetsKind);
        std::map<std::string, std::size_t> known;
        for (const script::ThingId character : program.thingsOf("character")) {
            const std::string name(program.field(character, "puppet").value.asText());
            if (name.empty()) continue;
            const auto [entry, fresh] = known.try_emplace(sections[name], media.puppets.size());
            if (fresh) {
                Result<talk::Puppet> puppet = read<talk::Puppet>(pack::puppetKind, entry->first);
                if (!puppet) return;
                media.puppets.push_back(std::move(*puppet));
            }
            media.puppetOfCharacter[character] = entry->second;
        }
    }

    const Pack& pack_;
    pack::Reader reader_;
    std::map<std::string, std::map<std::string, std::string>> imports_;
};

} // namespace

MadeStory Pack::story(const PackOptions& options) const {
    PackedAssets assets(*this, options.mostBytes);
    Result<PackHeading> read = assets.read<PackHeading>(pack::storyKind);
    Result<script::SourceFile> main = read ? assets.source(read->manifest.main) : read.error();
    if (!main) return {nullptr, {main.error()}};
    script::CompileOptions compiling{.warnings = options.warnings && !read->generated, .watching = options.watching};
    compiling.import = [&](const std::string& importer, const std::string& path) {
        return assets.import(importer, path);
    };
    MadeStory made =
        makeStory(std::move(*main), {std::move(read->manifest), std::move(compiling), options.warnings, &assets});
    if (assets.fault) return {nullptr, {*assets.fault}};
    return made;
}

} // namespace troupe::world
