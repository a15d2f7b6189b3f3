#include "formats/strings/load_strings.hpp"

#include "base/text.hpp"
#include "formats/files.hpp"
#include "formats/strings/check_translation.hpp"
#include "formats/strings/po.hpp"
#include "formats/strings/sheet.hpp"
#include "screenplay/plural_data.hpp"

#include <algorithm>

namespace troupe::formats {

namespace {

constexpr std::size_t largestTranslationFile = 256 * mebibyte;

void warnOfUntranslated(const world::Story& story, const std::vector<SourceString>& strings, Diagnostics& found) {
    for (const screenplay::StringTable& table : std::span(story.strings).subspan(1)) {
        // A table such as en-GB needs only the lines that differ.
        if (table.locale.starts_with(story.strings[0].locale + "-")) continue;
        const screenplay::Language language = languageFor(story.manifest.language, story.strings, table.locale);
        const auto fallsBack = [&](const SourceString& line, std::string_view gender) {
            return findString(language, line.id, gender).table == &story.strings[0];
        };
        std::vector<const SourceString*> lacking;
        for (const SourceString& line : strings)
            if (line.item && (fallsBack(line, "female") || fallsBack(line, "male"))) lacking.push_back(&line);
        warnOfLacking(*story.program, lacking, "no text in " + table.locale,
                      "it is untranslated or needs review; see 'troupe lines status'", found);
    }
}

} // namespace

void addTranslations(world::Story& story, const std::string& locale, const std::vector<Translation>& entries,
                     Diagnostics& problems) {
    const auto known = std::find_if(story.strings.begin(), story.strings.end(),
                                    [&](const auto& each) { return each.locale == locale; });
    screenplay::StringTable& table =
        known != story.strings.end() ? *known : story.strings.emplace_back(screenplay::stringTableFor(locale));
    for (const Translation& entry : entries) {
        if (!entry.isReady()) continue;
        const Diagnostics wrong = checkTranslation(entry, story, table);
        problems.insert(problems.end(), wrong.begin(), wrong.end());
        if (hasErrors(wrong)) continue;
        screenplay::Forms& forms = table.strings[screenplay::stringIdOf(entry.id)];
        (entry.gender.empty() ? forms.any : entry.gender == "female" ? forms.female : forms.male) = entry.text;
    }
}

void warnOfLacking(const script::Program& program, const std::vector<const SourceString*>& lacking,
                   std::string_view what, const std::string& hint, Diagnostics& found) {
    constexpr std::size_t mostListed = 10;
    for (std::size_t i = 0; i < std::min(lacking.size(), mostListed); ++i) {
        const bool more = i + 1 == mostListed && lacking.size() > mostListed;
        found.push_back(program.sources.diagnostic(
            program[lacking[i]->item].position,
            cat("line ", lacking[i]->id, more ? cat(" and ", lacking.size() - mostListed, " more have ") : " has ",
                what),
            hint, Severity::Warning));
    }
}

std::map<std::string, std::filesystem::path> translationFiles(const std::filesystem::path& folder) {
    std::map<std::string, std::filesystem::path> files;
    const Result<std::filesystem::path> inside = findInside(folder, localeFolder);
    if (!inside) return files;
    for (const std::filesystem::path& file : filesUnder(*inside, ".po")) {
        const std::string locale = screenplay::canonicalLocale(file.stem().string());
        if (!locale.empty() && file.parent_path() == *inside && findInside(*inside, file.filename().string()))
            files.emplace(locale, file.lexically_normal());
    }
    return files;
}

Result<Translations> readTranslations(const std::filesystem::path& file, std::string_view locale) {
    const Result<std::string> bytes = readFile(file, largestTranslationFile);
    if (!bytes) return bytes.error();
    return hasExtension(file, ".po") || hasExtension(file, ".pot") ? readPo(*bytes, file.string())
                                                                   : readSheet(*bytes, file.string(), locale);
}

Result<Lock> readLock(const std::filesystem::path& folder) {
    const Result<std::filesystem::path> file = findInside(folder, lockName);
    if (!file) return Lock{};
    const Result<std::string> text = readText(*file, largestTranslationFile);
    return text ? parseLock(*text, file->lexically_normal().string()) : text.error();
}

void loadStrings(world::Story& story, const std::filesystem::path& folder, bool thorough, Diagnostics& found,
                 std::vector<std::filesystem::path>& files) {
    const Result<Lock> lock = readLock(folder);
    if (!lock) return found.push_back(lock.error());
    if (!lock->empty()) {
        files.push_back(folder / lockName);
        followLines(*story.program, *lock);
    }

    const auto translations = translationFiles(folder);
    if (translations.empty()) return;
    const std::vector<SourceString> strings = sourceStringsOf(*story.program);
    for (const auto& [locale, file] : translations) {
        files.push_back(file);
        Result<Translations> read = readTranslations(file, locale);
        if (!read) {
            // One translator's slip does not stop the story from playing in the other languages.
            found.push_back(read.error());
            if (!thorough) found.back().severity = Severity::Warning;
            continue;
        }
        Diagnostics unreported;
        addTranslations(story, locale, merged(strings, std::move(read->entries)), thorough ? found : unreported);
    }
    if (thorough) warnOfUntranslated(story, strings, found);
}

} // namespace troupe::formats
