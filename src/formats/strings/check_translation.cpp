#include "formats/strings/check_translation.hpp"

#include "base/text.hpp"
#include "script/template.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace troupe::formats {

namespace {

using script::Piece;

void forEachPiece(const std::vector<Piece>& pieces, const std::function<void(const Piece&)>& visit) {
    for (const Piece& piece : pieces) {
        visit(piece);
        for (const Piece::Part& part : piece.parts) forEachPiece(part.pieces, visit);
    }
}

std::set<std::string> markupIn(const std::vector<Piece>& pieces) {
    std::set<std::string> tags;
    forEachPiece(pieces, [&](const Piece& piece) {
        if (piece.kind == Piece::Kind::Open && piece.text != "pause") tags.insert(cat("<", piece.text, ">"));
        if (piece.kind == Piece::Kind::Close) tags.insert(cat("</", piece.text, ">"));
    });
    return tags;
}

bool isPluralCategory(std::string_view key) {
    return key == "zero" || key == "one" || key == "two" || key == "few" || key == "many";
}

class TranslationChecker {
public:
    TranslationChecker(const Translation& entry, const world::Story& story, const screenplay::StringTable& table)
        : entry_(entry), story_(story), table_(table) {}

    Diagnostics found;

    void check() {
        checkSpreadsheetDamage();
        if (!entry_.line->item) return;
        const script::Template source = script::parseTemplate(entry_.line->text);
        const script::Template parsed = script::parseTemplate(entry_.text);
        if (parsed.problem) return add(Severity::Error, parsed.problem->message, parsed.problem->hint);
        names_ = script::placeholdersOf(source.pieces);
        forEachPiece(parsed.pieces, [&](const Piece& piece) { checkPiece(piece); });
        if (hasErrors(found)) return;
        const std::vector<std::string_view> used = script::placeholdersOf(parsed.pieces);
        forEachPiece(source.pieces, [&](const Piece& piece) {
            if (piece.kind == Piece::Kind::Insert && !isAmong(used, piece.expression))
                add(Severity::Warning, cat("the translation leaves out [", piece.expression, "]"));
        });
        const std::set<std::string> theirs = markupIn(parsed.pieces);
        const std::set<std::string> ours = markupIn(source.pieces);
        for (const std::string& tag : ours)
            if (!theirs.contains(tag)) add(Severity::Warning, "the translation leaves out " + tag);
        for (const std::string& tag : theirs)
            if (!ours.contains(tag)) add(Severity::Warning, cat("the source has no ", tag), "write \\< for a plain <");
    }

private:
    static bool isAmong(const std::vector<std::string_view>& names, std::string_view name) {
        return std::any_of(names.begin(), names.end(),
                           [&](std::string_view each) { return screenplay::samePlaceholder(each, name); });
    }

    void add(Severity severity, const std::string& message, std::string hint = "") {
        found.push_back({entry_.place, cat("line ", entry_.id, ": ", message), std::move(hint), entry_.text, severity});
    }

    void checkSpreadsheetDamage() {
        const std::string& text = entry_.text;
        for (const std::string_view mark : {"#NAME?", "#NOM?", "#ERROR!", "#VALUE!", "#REF!", "#N/A", "Err:509"})
            if (text == mark)
                add(Severity::Error, "the spreadsheet took this for a formula", "type an apostrophe before the text");
        if (text.find("???") != std::string::npos && entry_.line->text.find("??") == std::string::npos)
            add(Severity::Error, "its letters have been turned into question marks", "save the sheet as CSV UTF-8");
    }

    void checkPiece(const Piece& piece) {
        if (piece.expression.empty()) return;
        const bool isPlayer = piece.expression == screenplay::playerPlaceholder && piece.kind != Piece::Kind::Insert;
        if (!isAmong(names_, piece.expression) && !isPlayer && !lookUp(story_.program->thingNames, piece.expression)) {
            Suggester nearest(piece.expression);
            for (const std::string_view name : names_) nearest.offer(name);
            return add(Severity::Error, cat("the source has no [", piece.expression, "]"),
                       nearest.hint().empty() ? "what is in brackets is not translated; write \\[ for a plain bracket"
                                              : nearest.hint());
        }
        if (piece.kind == Piece::Kind::Agree && !familyOf(story_.manifest.language, piece.text))
            add(Severity::Error, cat("'", piece.text, "' is in no family of gendered words"),
                cat("write [", piece.expression, "? female=…|male=…|other=…]"));
        if (piece.kind == Piece::Kind::Select) checkPlural(piece);
    }

    void checkPlural(const Piece& select) {
        std::set<std::string, std::less<>> keys;
        for (const Piece::Part& form : select.parts) keys.insert(form.key);
        const auto isAboutNumbers = [](const std::string& key) { return isPluralCategory(key) || parseNumber(key); };
        if (std::none_of(keys.begin(), keys.end(), isAboutNumbers)) return;
        const screenplay::PluralRules& rules = select.ordinal ? table_.ordinal : table_.cardinal;
        for (const std::string& key : keys) {
            const auto isIt = [&](const screenplay::PluralRule& rule) { return rule.category == key; };
            if (key != "other" && !parseNumber(key) && std::none_of(rules.begin(), rules.end(), isIt))
                add(Severity::Warning, cat(table_.locale, " has no plural form '", key, "', so it is never used"));
        }
        // The forms that only fractions and millions take are not asked for.
        constexpr int highestEverydayCount = 200;
        const bool hasOther = keys.contains("other");
        for (int count = 0; count <= highestEverydayCount; ++count) {
            const std::string_view category = screenplay::pluralCategory(rules, count);
            if (keys.contains(cat(count)) || !keys.emplace(category).second) continue;
            add(hasOther ? Severity::Warning : Severity::Error,
                cat("[", select.expression, "] lacks the plural form '", category, "', which ", table_.locale,
                    " uses for ", count));
        }
    }

    const Translation& entry_;
    const world::Story& story_;
    const screenplay::StringTable& table_;
    std::vector<std::string_view> names_;
};

} // namespace

Diagnostics checkTranslation(const Translation& entry, const world::Story& story,
                             const screenplay::StringTable& table) {
    TranslationChecker checker(entry, story, table);
    checker.check();
    return std::move(checker.found);
}

} // namespace troupe::formats
