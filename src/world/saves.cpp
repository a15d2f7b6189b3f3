#include "base/text.hpp"
#include "script/state/save.hpp"
#include "world/save_file.hpp"
#include "world/world.hpp"

#include <algorithm>

namespace troupe::world {

namespace {

Diagnostic inFile(Diagnostic error, const std::string& file) {
    error.place.file = file;
    return error;
}

} // namespace

std::string World::save() const {
    Data tree = script::saveState(systems_->runtime);
    tree.add("title", story_->manifest.title);
    tree.add("version", story_->manifest.version);
    tree.add("seed", cat(settings_.seed));
    return sealSave(tree);
}

Result<LoadReport> World::load(std::string_view bytes, const std::string& file) {
    const Result<Data> tree = openSave(bytes, file);
    if (!tree) return tree.error();
    script::Runtime& old = systems_->runtime;
    const std::vector<script::Global>& globals = old.program.globals;
    const bool anyPersistent =
        std::any_of(globals.begin(), globals.end(), [](const script::Global& each) { return each.persistent; });

    std::unique_ptr<Systems> fresh = makeSystems(systems_->talk.preferences);
    fresh->runtime.reporting = false;
    fresh->runtime.hosting.lastTicket = old.hosting.lastTicket;
    Result<script::LoadNotes> notes = script::loadState(fresh->runtime, *tree, (*tree)["version"],
                                                        anyPersistent ? script::savePersistent(old) : Data());
    if (!notes) return inFile(notes.error(), file);
    fresh->runtime.reporting = old.reporting;
    fresh->runtime.steerDraw = std::move(old.steerDraw);
    fresh->runtime.watch = std::move(old.watch);
    systems_ = std::move(fresh);
    settings_.seed = parseUnsigned((*tree)["seed"].text()).value_or(settings_.seed);
    owed_ = {};
    announceAgain(*systems_, settings_.takeover);
    return LoadReport{std::move(*notes)};
}

std::string World::persistent() const {
    return sealSave(script::savePersistent(systems_->runtime));
}

Status World::setPersistent(std::string_view bytes) {
    const Result<Data> tree = openSave(bytes, "");
    if (!tree) return tree.error();
    return script::loadPersistent(systems_->runtime, *tree);
}

} // namespace troupe::world
