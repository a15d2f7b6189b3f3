#pragma once

#include <cstdint>
#include <string>
#include <vector>

// CLDR's plural rules, as data. Unicode Technical Standard 35, part 3, defines them.
namespace troupe::screenplay {

/// A test such as `n % 10 = 2..4`.
struct PluralRelation {
    /// n the number, i its whole part, v and w the count of its decimals, f and t those decimals, e and c its exponent.
    char operand = 'n';
    /// 0 for none.
    std::uint64_t modulus = 0;
    bool negated = false;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
};

struct PluralRule {
    std::string category;
    /// It holds when every relation of any one of these does.
    std::vector<std::vector<PluralRelation>> alternatives;
};

/// Without "other", which is what is left.
using PluralRules = std::vector<PluralRule>;

/// "zero", "one", "two", "few", "many" or "other", for the number as a story prints it.
[[nodiscard]] std::string_view pluralCategory(const PluralRules& rules, double number);

} // namespace troupe::screenplay
