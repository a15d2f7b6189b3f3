#include "formats/yarn/library.hpp"

namespace troupe::formats::yarn {
namespace {

constexpr LibraryFunction libraryFunctions[] = {
    {"visited", Type::Boolean, 1, {Type::String}, ""},
    {"visited_count", Type::Number, 1, {Type::String}, ""},
    {"has_any_content", Type::Boolean, 1, {Type::String}, ""},
    {"string", Type::String, 1, {Type::Unknown}, ""},
    {"number", Type::Number, 1, {Type::Unknown}, ""},
    {"bool", Type::Boolean, 1, {Type::Unknown}, ""},
    {"format", Type::String, 2, {Type::String, Type::Unknown}, "format"},
    {"format_invariant", Type::String, 1, {Type::Number}, "string"},
    {"random", Type::Number, 0, {}, "random"},
    {"random_range", Type::Number, 2, {Type::Number, Type::Number}, "randomRange"},
    {"random_range_float", Type::Number, 2, {Type::Number, Type::Number}, "random"},
    {"dice", Type::Number, 1, {Type::Number}, "dice"},
    {"min", Type::Number, 2, {Type::Number, Type::Number}, "min"},
    {"max", Type::Number, 2, {Type::Number, Type::Number}, "max"},
    {"round", Type::Number, 1, {Type::Number}, "round"},
    {"round_places", Type::Number, 2, {Type::Number, Type::Number}, "roundPlaces"},
    {"floor", Type::Number, 1, {Type::Number}, "floor"},
    {"ceil", Type::Number, 1, {Type::Number}, "ceil"},
    {"inc", Type::Number, 1, {Type::Number}, "inc"},
    {"dec", Type::Number, 1, {Type::Number}, "dec"},
    {"decimal", Type::Number, 1, {Type::Number}, "decimal"},
    {"int", Type::Number, 1, {Type::Number}, "int"},
};

constexpr std::pair<std::string_view, std::string_view> helperSources[] = {
    {"dice", R"(// A whole number from 1 to `sides`.
function $(sides) { return floor(random() * sides) + 1 })"},
    {"randomRange", R"(// A whole number from `low` to `high`, both included.
function $(low, high) { return low + floor(random() * (floor(high) - floor(low) + 1)) })"},
    {"roundPlaces", R"(function $(n, places) { return round(n * pow(10, places)) / pow(10, places) })"},
    {"inc", R"(// The next whole number up.
function $(n) { return floor(n) + 1 })"},
    {"dec", R"(// The next whole number down.
function $(n) { return ceil(n) - 1 })"},
    {"decimal", R"(// The part after the point.
function $(n) {
    if n < 0 { return n - ceil(n) }
    return n - floor(n)
})"},
    {"int", R"(// The part before the point.
function $(n) {
    if n < 0 { return ceil(n) }
    return floor(n)
})"},
    {"remainder", R"(// Yarn's %, which works on whole numbers and keeps the sign of the left side.
function $(a, b) {
    if a < 0 { return 0 - round(-a) % abs(round(b)) }
    return round(a) % abs(round(b))
})"},
    {"trueOrFalse", R"(// A boolean as Yarn spells it.
function $(flag) { return flag and "True" or "False" })"},
    {"format", R"(// Puts `value` in place of {0}. {0:F2} gives two decimal places, and {0:D3} at least three digits.
function $(pattern, value) {
    let parts = split(pattern, "{0")
    let text = parts[0]
    for let i = 1; i < length(parts); i += 1 {
        let part = parts[i]
        let end = indexOf(part, "}")
        let shown = string(value)
        if end > 1 and type(value) == "number" {
            let style = upper(substring(part, 1, 2))
            let count = number(substring(part, 2, end))
            if style == "F" or style == "D" {
                let places = style == "F" and (count or 2) or 0
                shown = string(floor(abs(value) * pow(10, places) + 0.5))
                while length(shown) <= places or style == "D" and length(shown) < (count or 0) { shown = "0" + shown }
                let point = length(shown) - places
                if places > 0 { shown = substring(shown, 0, point) + "." + substring(shown, point, length(shown)) }
                if value < 0 { shown = "-" + shown }
            }
        }
        text += shown + substring(part, end + 1, length(part))
    }
    return text
})"},
};

} // namespace

const LibraryFunction* findInLibrary(std::string_view name) {
    for (const LibraryFunction& function : libraryFunctions) {
        if (function.name == name) return &function;
    }
    return nullptr;
}

std::string_view sourceOfHelper(std::string_view name) {
    for (const auto& [helper, source] : helperSources) {
        if (helper == name) return source;
    }
    return {};
}

} // namespace troupe::formats::yarn
