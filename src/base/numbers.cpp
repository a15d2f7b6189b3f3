#include "base/text.hpp"

#define FMT_HEADER_ONLY
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace troupe {

void appendNumber(std::string& out, double number) {
    if (std::fabs(number) < 1e15 && number == static_cast<double>(static_cast<std::int64_t>(number))) {
        const fmt::format_int whole(static_cast<std::int64_t>(number));
        out.append(whole.data(), whole.size());
        return;
    }
    if (std::isnan(number)) {
        out += "NaN";
        return;
    }
    if (number < 0) out += '-';
    if (std::isinf(number)) {
        out += "Infinity";
        return;
    }
    // fmt finds the shortest digits; where the point goes and when to use an exponent follow ECMAScript.
    // Its formatter is passed by because that brings in all of std::locale, a tenth of the runtime as WebAssembly.
    const auto decimal = fmt::detail::dragonbox::to_decimal(std::fabs(number));
    std::string digits = fmt::format_int(decimal.significand).str();
    const int point = static_cast<int>(digits.size()) + decimal.exponent;
    digits.erase(digits.find_last_not_of('0') + 1);

    const int count = static_cast<int>(digits.size());
    if (point > 21 || point <= -6) {
        out += cat(digits[0], count > 1 ? "." : "", digits.substr(1), point > 0 ? "e+" : "e", point - 1);
    } else if (point <= 0) {
        out.append("0.").append(-point, '0').append(digits);
    } else if (point >= count) {
        out.append(digits).append(point - count, '0');
    } else {
        out += digits.insert(point, ".");
    }
}

std::optional<double> parseNumber(std::string_view text) {
    const bool hasSign = text.starts_with('+') || text.starts_with('-');
    const std::string_view magnitude = text.substr(hasSign ? 1 : 0);
    if (magnitude.empty() || !(isDigit(magnitude[0]) || magnitude[0] == '.')) return std::nullopt;
    double number = 0;
    const char* end = magnitude.data() + magnitude.size();
    const auto read = fast_float::from_chars(magnitude.data(), end, number);
    if (read.ptr != end || read.ec == std::errc::invalid_argument) return std::nullopt;
    return text[0] == '-' ? -number : number;
}

std::optional<std::uint64_t> parseUnsigned(std::string_view text) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, number);
    if (read.ptr != end || read.ec != std::errc{}) return std::nullopt;
    return number;
}

} // namespace troupe
