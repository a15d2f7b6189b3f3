#include "screenplay/plurals.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace troupe::screenplay {

namespace {

struct PluralOperands {
    std::uint64_t whole = 0;
    std::uint64_t decimals = 0;
    std::uint64_t decimalCount = 0;
};

/// Rules look only at the last few digits and at whether there are more, so a long run keeps just those.
std::uint64_t numberFromDigits(std::string_view digits) {
    constexpr std::uint64_t beyondAnyRule = 1'000'000'000'000'000;
    std::uint64_t number = 0;
    for (const char digit : digits) {
        number = number * 10 + static_cast<std::uint64_t>(digit - '0');
        if (number >= beyondAnyRule) number = beyondAnyRule + number % beyondAnyRule;
    }
    return number;
}

PluralOperands operandsOf(std::string_view printed) {
    const std::size_t mark = std::min(printed.find('e'), printed.size());
    const std::string_view mantissa = printed.substr(0, mark);
    std::string digits = replaceAll(mantissa, ".", "");
    auto point = static_cast<std::int64_t>(std::min(mantissa.find('.'), mantissa.size()));
    if (mark < printed.size()) {
        const auto exponent = static_cast<std::int64_t>(numberFromDigits(printed.substr(mark + 2)));
        point += printed[mark + 1] == '-' ? -exponent : exponent;
    }
    if (point < 0) digits.insert(0, static_cast<std::size_t>(-point), '0');
    const auto wholeDigits = static_cast<std::size_t>(std::max<std::int64_t>(point, 0));
    digits.resize(std::max(digits.size(), wholeDigits), '0');
    const std::string_view all = digits;
    return {numberFromDigits(all.substr(0, wholeDigits)), numberFromDigits(all.substr(wholeDigits)),
            all.size() - wholeDigits};
}

bool relationHolds(const PluralRelation& relation, const PluralOperands& operands) {
    std::uint64_t value = 0;
    switch (relation.operand) {
    case 'n':
        if (operands.decimalCount > 0) return relation.negated;
        [[fallthrough]];
    case 'i': value = operands.whole; break;
    // A story prints no trailing zeroes, so each of these pairs is one number.
    case 'v':
    case 'w': value = operands.decimalCount; break;
    case 'f':
    case 't': value = operands.decimals; break;
    default: break;
    }
    if (relation.modulus != 0) value %= relation.modulus;
    const auto includes = [&](const auto& range) { return value >= range.first && value <= range.second; };
    return std::any_of(relation.ranges.begin(), relation.ranges.end(), includes) != relation.negated;
}

} // namespace

std::string_view pluralCategory(const PluralRules& rules, double number) {
    const std::string printed = cat(number < 0 ? -number : number + 0.0);
    if (!isDigit(printed[0])) return "other";
    const PluralOperands operands = operandsOf(printed);
    const auto holds = [&](const PluralRelation& relation) { return relationHolds(relation, operands); };
    for (const PluralRule& rule : rules)
        for (const std::vector<PluralRelation>& relations : rule.alternatives)
            if (std::all_of(relations.begin(), relations.end(), holds)) return rule.category;
    return "other";
}

} // namespace troupe::screenplay
