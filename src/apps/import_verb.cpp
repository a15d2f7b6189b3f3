#include "apps/console.hpp"
#include "base/text.hpp"
#include "formats/files.hpp"
#include "formats/story/load.hpp"
#include "formats/yarn/project.hpp"

namespace troupe::apps {

namespace {

using formats::ImportedFile;

std::string manifestForImport(const std::filesystem::path& firstSource, const std::string& locale) {
    std::error_code ignored;
    const std::string title = std::filesystem::weakly_canonical(firstSource, ignored).stem().string();
    return cat("title = ", inQuotes(printable(title)), '\n',
               locale.empty() ? "" : cat("locale = ", inQuotes(locale), '\n'));
}

bool isTaken(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

/// Looks at every file before any is written, so that a refusal changes nothing.
Status checkNothingIsLost(const std::vector<ImportedFile>& files, const std::filesystem::path& folder) {
    for (const ImportedFile& file : files) {
        const std::filesystem::path path = folder / file.name;
        if (!isTaken(path)) continue;
        if (const Result<std::string> there = formats::readFile(path, file.text.size()); there && *there == file.text)
            continue;
        return failure(path.string(), "this file is already there, so nothing was written",
                       "name another folder with -o, or replace it with --force");
    }
    return Done{};
}

Status writeImported(const std::vector<ImportedFile>& files, const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) return failure(folder.string(), cat("cannot make this folder: ", error.message()));
    for (const ImportedFile& file : files) {
        if (Status written = formats::writeFile(folder / file.name, file.text); !written) return written;
    }
    return Done{};
}

std::string summaryOfImport(const formats::YarnImport& imported, const std::filesystem::path& folder) {
    std::string summary = cat("Wrote ", counted(imported.files.size(), "file"), " to ", folder.string(), ".\n");
    if (!imported.stubs.empty()) summary += "The game's functions are stubs in functions.troupe:\n";
    for (const std::string& stub : imported.stubs) summary += cat("  ", stub, '\n');

    std::string renamed;
    for (const auto& [yarn, troupe] : imported.scenes) {
        if (yarn != troupe) renamed += cat("  ", yarn, " is now ", troupe, '\n');
    }
    for (const auto& [yarn, troupe] : imported.variables) {
        if (yarn != troupe) renamed += cat("  $", yarn, " is now ", troupe, '\n');
    }
    if (!renamed.empty()) summary += "Some names had to change:\n" + renamed;
    if (imported.richTextTags > 0) {
        summary += cat("Kept ", counted(imported.richTextTags, "tag"),
                       " such as <b> as plain text; --rich-text makes them markup.\n");
    }
    return printable(summary);
}

ExitStatus importStory(const Arguments& arguments) {
    const std::vector<std::string> sources = arguments.all("FILE");
    const std::filesystem::path folder = arguments.text("--output");
    const Result<formats::YarnProject> project = formats::readYarnProject({sources.begin(), sources.end()});
    if (!project) return fault(project.error());
    formats::YarnImport imported =
        formats::importYarn(project->files, arguments.text("--start"), {.richText = arguments.has("--rich-text")});
    report(imported.diagnostics);
    if (hasErrors(imported.diagnostics)) return ExitStatus::Fault;

    if (!isTaken(folder / "troupe.toml")) {
        imported.files.push_back({"troupe.toml", manifestForImport(sources.front(), project->locale)});
    }
    if (!arguments.has("--force")) {
        if (const Status safe = checkNothingIsLost(imported.files, folder); !safe) return fault(safe.error());
    }
    if (const Status written = writeImported(imported.files, folder); !written) return fault(written.error());
    print(summaryOfImport(imported, folder));

    // Yarn allows a few things that Troupe does not, such as a choice of more than 64 options.
    const formats::LoadedStory written = formats::loadStory(folder / imported.files.front().name);
    report(written.diagnostics);
    return written.story ? ExitStatus::Fine : ExitStatus::Fault;
}

} // namespace

Verb importVerb() {
    return {"import",
            "Turn Yarn Spinner files into Troupe source",
            "troupe import Dialogue/ -o my-story",
            {{"FILE", "FILE", "Yarn scripts, folders of them, or a .yarnproject", true, true},
             {"-o,--output", "DIR", "The folder to write the story to", false, true},
             {"--start", "NODE", "The node to start at; by default Start, else the first"},
             {"--rich-text", "", "Turn Unity's tags, such as <b>, into markup"},
             {"--force", "", "Replace files that are already there"}},
            importStory};
}

} // namespace troupe::apps
