#include "screenplay/plural_data.hpp"

#include "base/text.hpp"

#include <span>

namespace troupe::screenplay {

namespace {

struct PluralRuleSet {
    /// Each has a space on both sides.
    const char* locales;
    /// "category:condition", with semicolons between.
    const char* rules;
};

#include "screenplay/plural_tables.inc"

/// Reads a condition such as `n % 10 = 2..4 and v = 0 or i != 1,3`.
PluralRule parsePluralRule(std::string category, std::string_view condition) {
    PluralRule rule{std::move(category), {{}}};
    bool startsRelation = true;
    bool modulusNext = false;
    for (const std::string_view word : split(trim(condition), ' ')) {
        std::vector<PluralRelation>& relations = rule.alternatives.back();
        if (word.empty()) continue;
        if (startsRelation) {
            relations.push_back({word[0]});
        } else if (word == "or") {
            rule.alternatives.emplace_back();
        } else if (word == "!=") {
            relations.back().negated = true;
        } else if (modulusNext) {
            relations.back().modulus = parseUnsigned(word).value_or(0);
        } else if (isDigit(word[0])) {
            for (const std::string_view range : split(word, ',')) {
                const std::vector<std::string_view> ends = split(range, '.');
                if (const auto least = parseUnsigned(ends.front()))
                    relations.back().ranges.emplace_back(*least, parseUnsigned(ends.back()).value_or(*least));
            }
        }
        startsRelation = word == "and" || word == "or";
        modulusNext = word == "%";
    }
    return rule;
}

PluralRules pluralRulesOf(std::string_view locale, std::span<const PluralRuleSet> sets) {
    PluralRules rules;
    for (std::string key = replaceAll(locale, "_", "-") + "-"; key.find('-') != std::string::npos;) {
        key.resize(key.rfind('-'));
        for (const PluralRuleSet& set : sets) {
            if (std::string_view(set.locales).find(cat(' ', key, ' ')) == std::string_view::npos) continue;
            for (const std::string_view rule : split(set.rules, ';')) {
                const std::size_t colon = rule.find(':');
                rules.push_back(parsePluralRule(std::string(rule.substr(0, colon)), rule.substr(colon + 1)));
            }
            return rules;
        }
    }
    return rules;
}

} // namespace

StringTable stringTableFor(std::string_view locale) {
    return {std::string(locale), pluralRulesOf(locale, cardinalRuleSets), pluralRulesOf(locale, ordinalRuleSets)};
}

} // namespace troupe::screenplay
