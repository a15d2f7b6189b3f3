#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "script/vm/builtins.hpp"
#include "script/vm/operations.hpp"

namespace troupe::script {

namespace {

/// Where a code point starts, for any index from 0 to the length.
std::size_t offsetIn(Runtime& runtime, const String& text, std::size_t index) {
    if (text.size == text.length) return index;
    spend(runtime, index);
    return offsetOfCodePoint(text.view(), index);
}

Value toNumber(Runtime&, Arguments arguments) {
    if (arguments[0].isNumber()) return arguments[0];
    const std::optional<double> number = parseNumber(trim(arguments[0].asText()));
    return number ? Value::number(*number) : Value{};
}

Value partOf(Runtime& runtime, Arguments arguments) {
    const String& text = *arguments[0].as<String>();
    const auto within = [&](Value position) -> std::size_t {
        return wholeBelow(position, text.length).value_or(position.asNumber() > 0 ? text.length : 0);
    };
    const std::size_t from = offsetIn(runtime, text, within(arguments[1]));
    const std::size_t to = arguments.size() > 2 ? offsetIn(runtime, text, within(arguments[2])) : text.size;
    return runtime.heap.string(text.view().substr(from, to > from ? to - from : 0));
}

Value positionOfPart(Runtime& runtime, Arguments arguments) {
    const std::string_view text = arguments[0].asText();
    const std::size_t found = text.find(arguments[1].asText());
    spend(runtime, std::min(found, text.size()));
    return Value::number(found == std::string_view::npos ? -1
                                                         : static_cast<double>(countCodePoints(text.substr(0, found))));
}

Value splitText(Runtime& runtime, Arguments arguments) {
    const std::string_view text = arguments[0].asText();
    const std::string_view by = arguments[1].asText();
    const auto eachPart = [&](auto use) {
        for (std::size_t from = 0; by.empty() ? from < text.size() : from <= text.size();) {
            std::size_t to = from;
            if (by.empty())
                nextCodePoint(text, to);
            else
                to = std::min(text.find(by, from), text.size());
            use(text.substr(from, to - from));
            from = to + by.size();
        }
    };
    double bytes = 0;
    eachPart(
        [&](std::string_view part) { bytes += static_cast<double>(sizeof(Value) + sizeof(String) + part.size()); });
    if (!afford(runtime, bytes)) return Value::undefined();
    Array* parts = runtime.heap.nulls(0);
    eachPart([&](std::string_view part) { runtime.heap.push(*parts, runtime.heap.string(part)); });
    return Value::of(parts);
}

Value joinItems(Runtime& runtime, Arguments arguments) {
    std::vector<Value> parts;
    for (const Value item : arguments[0].asItems()) {
        if (!parts.empty() && arguments.size() > 1) parts.push_back(arguments[1]);
        parts.push_back(item);
    }
    spend(runtime, parts.size());
    return joinValues(runtime, parts);
}

Value codeAt(Runtime& runtime, Arguments arguments) {
    const String& text = *arguments[0].as<String>();
    const auto index = wholeBelow(arguments[1], text.length);
    if (!index)
        return problem(runtime, "position ", arguments[1].asNumber(), " is out of range for a string of ", text.length);
    std::size_t at = offsetIn(runtime, text, *index);
    return Value::number(nextCodePoint(text.view(), at));
}

Value fromCode(Runtime& runtime, Arguments arguments) {
    constexpr std::size_t codePoints = 0x110000;
    const auto code = wholeBelow(arguments[0], codePoints);
    if (!code || !isScalarValue(static_cast<char32_t>(*code)))
        return problem(runtime, arguments[0].asNumber(), " is not a code point");
    std::string text;
    appendCodePoint(text, static_cast<char32_t>(*code));
    return runtime.heap.string(text);
}

constexpr Builtin textTable[] = {
    {"string", 1, 1, ".", [](Runtime& r, Arguments a) { return a[0].isString() ? a[0] : joinValues(r, a); },
     "string(x): x as print shows it"},
    {"number", 1, 1, ".", toNumber, "number(text): the number that it spells, or null"},
    {"upper", 1, 1, "s", [](Runtime& r, Arguments a) { return r.heap.string(toUpper(a[0].asText())); },
     "upper(text): in capitals"},
    {"lower", 1, 1, "s", [](Runtime& r, Arguments a) { return r.heap.string(toLower(a[0].asText())); },
     "lower(text): in small letters"},
    {"substring", 2, 3, "sn", partOf,
     "substring(text, from, to): the code points from one position up to another, or to the end"},
    {"indexOf", 2, 2, "s", positionOfPart, "indexOf(text, part): where the part first starts, or -1"},
    {"split", 2, 2, "s", splitText, "split(text, by): an array of the parts between; \"\" gives each code point"},
    {"join", 1, 2, "as", joinItems, "join(array, by): the elements as one string"},
    {"codePointAt", 2, 2, "sn", codeAt, "codePointAt(text, position): that character's number"},
    {"fromCodePoint", 1, 1, "n", fromCode, "fromCodePoint(number): that character"},
};

} // namespace

std::span<const Builtin> textBuiltins() {
    return textTable;
}

} // namespace troupe::script
