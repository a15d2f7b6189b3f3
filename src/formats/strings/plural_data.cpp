#include "formats/strings/plural_data.hpp"

#include "base/text.hpp"

#include <unicode/ures.h>

namespace troupe::formats {

namespace {

using Bundle = icu::LocalUResourceBundlePointer;

/// ICU's calls do nothing once `status` is a failure, so a run of them is checked once.
std::string bundleText(const Bundle& bundle, UErrorCode& status) {
    std::int32_t length = 0;
    const UChar* units = ures_getString(bundle.getAlias(), &length, &status);
    std::string text;
    // Only the samples after the @ are not ASCII.
    for (std::int32_t i = 0; U_SUCCESS(status) && i < length && units[i] != u'@'; ++i)
        text += static_cast<char>(units[i]);
    return text;
}

/// Reads a condition such as `n % 10 = 2..4 and v = 0 or i != 1,3`.
screenplay::PluralRule parsePluralRule(std::string category, std::string_view condition) {
    screenplay::PluralRule rule{std::move(category), {{}}};
    bool startsRelation = true;
    bool modulusNext = false;
    for (const std::string_view word : split(trim(condition), ' ')) {
        std::vector<screenplay::PluralRelation>& relations = rule.alternatives.back();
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

screenplay::PluralRules pluralRulesOf(std::string_view locale, const char* kind) {
    UErrorCode status = U_ZERO_ERROR;
    const Bundle all(ures_openDirect(nullptr, "plurals", &status));
    const Bundle locales(ures_getByKey(all.getAlias(), kind, nullptr, &status));
    std::string setName;
    for (std::string key = replaceAll(locale, "-", "_") + "_"; setName.empty() && key.find('_') != std::string::npos;) {
        key.resize(key.rfind('_'));
        UErrorCode found = status;
        setName = bundleText(Bundle(ures_getByKey(locales.getAlias(), key.c_str(), nullptr, &found)), found);
    }
    const Bundle sets(ures_getByKey(all.getAlias(), "rules", nullptr, &status));
    const Bundle set(ures_getByKey(sets.getAlias(), setName.c_str(), nullptr, &status));
    screenplay::PluralRules rules;
    while (U_SUCCESS(status) && ures_hasNext(set.getAlias()) != 0) {
        const Bundle rule(ures_getNextResource(set.getAlias(), nullptr, &status));
        const std::string condition = bundleText(rule, status);
        if (!trim(condition).empty()) rules.push_back(parsePluralRule(ures_getKey(rule.getAlias()), condition));
    }
    return rules;
}

} // namespace

screenplay::StringTable stringTableFor(std::string_view locale) {
    return {std::string(locale), pluralRulesOf(locale, "locales"), pluralRulesOf(locale, "locales_ordinals")};
}

} // namespace troupe::formats
