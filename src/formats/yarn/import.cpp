#include "formats/yarn/import.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "formats/files.hpp"
#include "formats/yarn/project_json.hpp"
#include "formats/yarn/read_script.hpp"
#include "formats/yarn/write_script.hpp"
#include "formats/yarn/write_shared.hpp"

namespace troupe::formats::yarn {
namespace {

void readProgram(Program& program, Report& report) {
    const std::vector<YarnFile>& files = report.files();
    program.scripts.resize(files.size());
    std::size_t bytes = 0;
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        bytes += files[file].text.size();
        if (bytes > largestYarnProject) {
            return report.error({file}, cat("the project is larger than ", largestYarnProject / mebibyte, " MiB"));
        }
        if (findBadUtf8(files[file].text) != std::string_view::npos) {
            report.error({file}, "the file is not UTF-8");
        } else if (!hasExtension(files[file].name, ".json")) {
            program.scripts[file] = readScript(file, report);
        } else if (!readDefinitions(files[file].text, program.definitions)) {
            report.warn({file}, "the definitions are not valid JSON, so they are passed over");
        }
    }
    if (report.failed()) return;
    checkNodes(program, report);
    checkDeclarations(program, report);
    if (!report.failed()) inferTypes(program, report);
}

/// The scene to start at. Empty, with an error, when there is none.
std::string chooseStart(std::string_view wanted, const Translation& translation) {
    const ByName<Glossary::Scene>& scenes = translation.glossary.scenes();
    if (const auto found = scenes.find(wanted.empty() ? "Start" : wanted); found != scenes.end())
        return found->second.name;
    if (!wanted.empty()) {
        Suggester suggester(wanted);
        for (const auto& [title, scene] : scenes) {
            if (scene.name == wanted) return scene.name;
            suggester.offer(title);
        }
        translation.report.error({}, cat("there is no node titled '", wanted, "' to start at"), suggester.hint());
        return "";
    }
    for (const Script& script : translation.program.scripts) {
        if (!script.nodes.empty()) return scenes.at(script.nodes.front().title).name;
    }
    translation.report.error({}, "there are no nodes", "a node is 'title: Start', '---', its lines, then '==='");
    return "";
}

/// Names each file after its script, all in one folder, and apart even where letter case does not count.
class FileNames {
public:
    std::string claim(const std::filesystem::path& script) {
        constexpr std::size_t longestStem = 50;
        std::string stem = mendUtf8(script.stem().string());
        stem.resize(offsetOfCodePoint(stem, longestStem));
        for (char& c : stem) {
            if (static_cast<unsigned char>(c) < ' ' || std::string_view("\"*:<>?\\|").find(c) != std::string_view::npos)
                c = '_';
        }
        if (stem.empty() || stem.front() == '.') stem.insert(0, "story");
        std::string name = stem;
        for (int& uses = uses_[toLower(stem)]; uses++ > 0;) {
            name = cat(stem, '-', uses);
            if (uses_.emplace(toLower(name), 1).second) break;
        }
        return name + ".troupe";
    }

private:
    std::map<std::string, int> uses_{{"main", 1}, {"functions", 1}, {"helpers", 1}};
};

std::vector<ImportedFile> writeFiles(const std::string& start, Translation& translation) {
    const Report& report = translation.report;
    std::vector<ImportedFile> files(1);
    const auto keep = [&](Page& page) {
        if (!page.empty()) files.push_back(page.take());
    };
    FileNames names;
    for (std::size_t i = 0; i < report.files().size(); ++i) {
        const Script& script = translation.program.scripts[i];
        if (script.nodes.empty() && script.notes.empty()) continue;
        Page page(names.claim(report.files()[i].name), report);
        writeScript(script, page, translation);
        keep(page);
    }
    Page stubs("functions.troupe", report);
    writeStubs(stubs, translation);
    keep(stubs);
    Page helpers("helpers.troupe", report);
    writeHelpers(helpers, translation);
    keep(helpers);

    Page main("main.troupe", report);
    for (std::size_t i = 1; i < files.size(); ++i) main.line(cat("import ", writeString(files[i].name)));
    writeSharedDeclarations(main, translation);
    main.blank();
    main.line(cat("goto ", start));
    files.front() = main.take();
    return files;
}

YarnImport translate(const Program& program, std::string_view start, const YarnOptions& options, Report& report) {
    Translation translation{program, options, report};
    const std::string first = chooseStart(start, translation);
    if (report.failed()) return {};

    YarnImport result{writeFiles(first, translation)};
    const Glossary& glossary = translation.glossary;
    for (const auto& function : program.functions) result.stubs.push_back(glossary.function(function.first));
    for (const auto& [title, scene] : glossary.scenes()) result.scenes[title] = scene.name;
    for (const auto& variable : program.variables) result.variables[variable.first] = glossary.variable(variable.first);
    result.richTextTags = translation.richTextTags;
    return result;
}

} // namespace
} // namespace troupe::formats::yarn

namespace troupe::formats {

YarnImport importYarn(const std::vector<YarnFile>& files, std::string_view start, const YarnOptions& options) {
    if (files.empty()) return {.diagnostics = {failure("", "there are no Yarn files")}};
    yarn::Report report(files);
    yarn::Program program;
    yarn::readProgram(program, report);
    YarnImport result = report.failed() ? YarnImport{} : yarn::translate(program, start, options, report);
    result.diagnostics = report.take();
    return result;
}

} // namespace troupe::formats
