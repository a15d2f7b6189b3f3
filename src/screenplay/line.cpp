#include "screenplay/line.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "script/template.hpp"
#include "script/vm/commands.hpp"

#include <algorithm>

namespace troupe::screenplay {

using script::Piece;
using script::Value;

namespace {

constexpr Millis shortestLine{1000};
constexpr std::int64_t unitsPerSecond = 15;

/// Fills in one literal. What it puts in is never read for tags.
class LineWriter {
public:
    LineWriter(const script::Runtime& runtime, const Language& language, Worded& out, std::size_t& linesLeft)
        : runtime_(runtime), language_(language), out_(out), linesLeft_(linesLeft), length_(countCodePoints(out.text)) {
    }

    void write(Value shown, int depth) {
        if (!shown.isLine()) return append(displayName(runtime_, shown));
        // Lines can hold lines. These bounds keep a chain of them from overflowing the stack or doubling for ever.
        constexpr int deepestLine = 32;
        if (depth == deepestLine || linesLeft_ == 0) return append("…");
        --linesLeft_;
        script::Line& line = *shown.as<script::Line>();
        if (line.source.asText().empty() && line.size == 1) return write(line.values()[0], depth + 1);
        const script::Template parsed = script::parseTemplate(line.source.asText());
        const Filling filling{script::placeholdersOf(parsed.pieces), line.values(), depth};
        const std::size_t firstOpen = open_.size();
        pieces(parsed.pieces, filling, {}, firstOpen);
        close("", firstOpen);
    }

private:
    struct Filling {
        std::vector<std::string_view> names;
        std::span<const Value> values;
        int depth;

        [[nodiscard]] Value operator[](const Piece& piece) const {
            Value found;
            for (std::size_t i = 0, met = 0; i < std::min(names.size(), values.size()) && met <= piece.repeat; ++i) {
                if (names[i] != piece.expression) continue;
                found = values[i];
                ++met;
            }
            return found;
        }
    };

    void append(std::string_view text) {
        out_.text += text;
        length_ += countCodePoints(text);
    }

    [[nodiscard]] std::string_view genderOf(Value who) const {
        return (who.isThing() ? runtime_.field(who.asThing(), "gender") : who).asText();
    }

    void pieces(const std::vector<Piece>& all, const Filling& filling, Value selected, std::size_t firstOpen) {
        for (const Piece& piece : all) {
            switch (piece.kind) {
            case Piece::Kind::Plain: append(piece.text); break;
            case Piece::Kind::Insert: write(filling[piece], filling.depth + 1); break;
            case Piece::Kind::Selected: write(selected, filling.depth + 1); break;
            case Piece::Kind::Agree: append(agreeing(language_, piece.text, genderOf(filling[piece]))); break;
            case Piece::Kind::Select:
                if (const Piece::Part* form = formFor(piece, filling[piece]))
                    pieces(form->pieces, filling, filling[piece], firstOpen);
                break;
            case Piece::Kind::Open: open(piece, filling); break;
            case Piece::Kind::Close: close(piece.text, firstOpen); break;
            }
        }
    }

    [[nodiscard]] const Piece::Part* formFor(const Piece& select, Value value) const {
        const std::string exact = runtime_.printed(value);
        const std::string_view category =
            value.isNumber() ? pluralCategory(language_, value.asNumber(), select.ordinal) : genderOf(value);
        for (const std::string_view key : {std::string_view(exact), category, std::string_view("other")})
            for (const Piece::Part& form : select.parts)
                if (form.key == key) return &form;
        return nullptr;
    }

    void open(const Piece& piece, const Filling& filling) {
        Span span{piece.text, length_, length_};
        for (const Piece::Part& attribute : piece.parts) {
            Worded value;
            LineWriter(runtime_, language_, value, linesLeft_).pieces(attribute.pieces, filling, {}, 0);
            span.attributes.emplace_back(attribute.key, std::move(value.text));
        }
        if (!piece.closesItself && piece.text != "pause") open_.push_back(out_.spans.size());
        out_.spans.push_back(std::move(span));
    }

    /// Closes the latest open span of that name, or with no name all of them.
    void close(std::string_view name, std::size_t firstOpen) {
        for (std::size_t i = open_.size(); i-- > firstOpen;) {
            Span& span = out_.spans[open_[i]];
            if (!name.empty() && span.name != name) continue;
            span.to = length_;
            open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(i));
            if (!name.empty()) return;
        }
    }

    const script::Runtime& runtime_;
    const Language& language_;
    Worded& out_;
    std::size_t& linesLeft_;
    std::size_t length_;
    std::vector<std::size_t> open_;
};

void checkPieces(const std::vector<Piece>& pieces, const Language& language, const auto& complain) {
    for (const Piece& piece : pieces) {
        if (piece.kind == Piece::Kind::Agree && !familyOf(language, piece.text))
            complain(cat("'", piece.text, "' is in no family of gendered words"),
                     "add its family to [words] in troupe.toml");
        for (const Piece::Part& part : piece.parts) checkPieces(part.pieces, language, complain);
    }
}

} // namespace

std::optional<std::string_view> Worded::tag(std::string_view name) const {
    for (const std::string_view each : tags)
        if (each.starts_with(name) && each.substr(name.size()).starts_with(':')) return each.substr(name.size() + 1);
    return std::nullopt;
}

std::string displayName(const script::Runtime& runtime, Value who) {
    const Value name = who.isThing() ? runtime.field(who.asThing(), "name") : Value{};
    return name.isString() ? std::string(name.asText()) : runtime.printed(who);
}

Worded word(const script::Runtime& runtime, const Language& language, Value shown) {
    Worded worded;
    std::size_t linesLeft = 10'000;
    LineWriter(runtime, language, worded, linesLeft).write(shown, 0);
    // A statement that shows a kept line has the tags of both, and the kept line's id unless it gives its own.
    const script::Text* outermost = nullptr;
    for (int level = 0; level < 2 && shown.isLine() && shown.as<script::Line>()->text; ++level) {
        const script::Text& text = runtime.program[shown.as<script::Line>()->text];
        if (!outermost) outermost = &text;
        if (worded.id.empty()) worded.id = text.id;
        worded.tags.insert(worded.tags.end(), text.tags.begin(), text.tags.end());
        if (!text.computed) break;
        shown = shown.as<script::Line>()->values()[0];
    }
    if (worded.id.empty())
        worded.id =
            script::hashedLineId(outermost ? outermost->scene : "", outermost ? outermost->speaker : "", worded.text);
    return worded;
}

Millis lengthOf(const Worded& line) {
    if (const auto stated = parseNumber(line.tag("lasts").value_or(""))) return fromSeconds(*stated);
    const auto units = static_cast<std::int64_t>(displayWidth(line.text));
    Millis length = std::max(shortestLine, Millis{(units * 1000 + unitsPerSecond - 1) / unitsPerSecond});
    for (const Span& span : line.spans)
        if (span.name == "pause" && span.value())
            length = std::min(length + fromSeconds(parseNumber(*span.value()).value_or(0)), endOfTime);
    return length;
}

Data toData(const std::vector<Span>& spans) {
    Data::List listed;
    for (const Span& span : spans) {
        Data& each = listed.emplace_back(Data::Record{{"name", span.name}, {"from", span.from}, {"to", span.to}});
        if (span.value()) each.add("value", *span.value());
        Data attributes;
        for (const auto& [key, value] : span.attributes)
            if (!key.empty()) attributes.add(key, value);
        if (!attributes.isNull()) each.add("attributes", std::move(attributes));
    }
    return listed;
}

void checkTexts(const script::Program& program, const Language& language, Diagnostics& found) {
    constexpr std::size_t mostReported = 200;
    for (const script::Text& text : program.texts) {
        const auto complain = [&](std::string message, std::string hint) {
            if (found.size() < mostReported)
                found.push_back(program.sources.diagnostic(text.position, std::move(message), std::move(hint)));
        };
        if (!text.placeholders.empty())
            checkPieces(script::parseTemplate(text.source.asText()).pieces, language, complain);
        const Worded tagged{.tags = text.tags};
        if (const auto lasts = tagged.tag("lasts"); lasts && !(parseNumber(*lasts).value_or(-1) >= 0))
            complain("#lasts needs a number of seconds", "write it like #lasts:2.5");
    }
}

} // namespace troupe::screenplay
