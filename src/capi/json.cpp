#include "base/text.hpp"
#include "base/utf8.hpp"
#include "capi/values.hpp"

namespace troupe::capi {

namespace {

class JsonParser {
public:
    JsonParser(std::string_view text, std::size_t& partsLeft) : text_(text), partsLeft_(partsLeft) {}

    Result<Data> parse(std::size_t depth) {
        Data data = value(depth);
        skipSpace();
        if (at_ < text_.size()) fail("something follows its end");
        if (problem_.empty()) return data;
        return failure("", problem_);
    }

private:
    /// Keeps the first problem, and leaves nothing more to read.
    void fail(std::string_view why) {
        if (problem_.empty()) problem_ = cat("a value's JSON is wrong at byte ", at_, ": ", why);
        at_ = text_.size();
    }
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    void skipSpace() {
        while (peek() == ' ' || peek() == '\n' || peek() == '\r' || peek() == '\t') ++at_;
    }
    bool take(std::string_view word) {
        const bool there = text_.substr(at_).starts_with(word);
        if (there) at_ += word.size();
        return there;
    }
    bool token(std::string_view word) {
        skipSpace();
        return take(word);
    }
    void expect(std::string_view word) {
        if (!token(word)) fail(cat("expected '", word, "'"));
    }

    Data value(std::size_t depth) {
        if (depth > deepestValue) fail(cat("it is more than ", deepestValue, " deep"));
        if (partsLeft_ == 0) fail(cat("it has more than ", mostValueParts, " parts"));
        --partsLeft_;
        if (token("null")) return {};
        if (take("true")) return true;
        if (take("false")) return false;
        if (take("[")) return list(depth);
        if (take("{")) return record(depth);
        return peek() == '"' ? Data(string()) : Data(number());
    }

    Data list(std::size_t depth) {
        Data made = Data::List{};
        if (token("]")) return made;
        do made.push(value(depth + 1));
        while (token(","));
        expect("]");
        return made;
    }

    Data record(std::size_t depth) {
        Data made = Data::Record{};
        if (token("}")) return made;
        do {
            const std::string key = string();
            expect(":");
            made.add(key, value(depth + 1));
        } while (token(","));
        expect("}");
        return made;
    }

    void digits() {
        if (!isDigit(peek())) fail("expected a value");
        while (isDigit(peek())) ++at_;
    }

    double number() {
        const std::size_t start = at_;
        take("-");
        if (!take("0")) digits();
        if (take(".")) digits();
        if (take("e") || take("E")) {
            if (!take("+")) take("-");
            digits();
        }
        const std::optional<double> read = parseNumber(text_.substr(start, at_ - start));
        if (!read) fail("the number is out of range");
        return read.value_or(0);
    }

    char32_t hexadecimal() {
        char32_t unit = 0;
        for (int i = 0; i < 4; ++i, ++at_) {
            const char letter = static_cast<char>(peek() | 0x20);
            if (!isDigit(peek()) && (letter < 'a' || letter > 'f')) {
                fail("expected four hexadecimal digits");
                break;
            }
            unit = unit * 16 + static_cast<char32_t>(isDigit(peek()) ? peek() - '0' : letter - 'a' + 10);
        }
        return unit;
    }

    void escape(std::string& out) {
        constexpr std::string_view written = "\"\\/bfnrt", meant = "\"\\/\b\f\n\r\t";
        if (const std::size_t which = written.find(peek()); which != std::string_view::npos) {
            out += meant[which];
            ++at_;
            return;
        }
        if (!take("u")) return fail("there is no such escape");
        char32_t c = hexadecimal();
        if (c >> 10 == 0xD800 >> 10 && take("\\u"))
            if (const char32_t low = hexadecimal(); low >> 10 == 0xDC00 >> 10)
                c = 0x10000 + ((c & 0x3FF) << 10 | (low & 0x3FF));
        if (!isScalarValue(c)) return fail("half of a surrogate pair");
        appendCodePoint(out, c);
    }

    std::string string() {
        std::string out;
        expect("\"");
        while (problem_.empty() && !take("\"")) {
            if (static_cast<unsigned char>(peek()) < ' ')
                fail(at_ == text_.size() ? "the string is not closed" : "a control character must be escaped");
            else if (take("\\"))
                escape(out);
            else
                out += text_[at_++];
        }
        return out;
    }

    std::string_view text_;
    std::size_t& partsLeft_;
    std::size_t at_ = 0;
    std::string problem_;
};

} // namespace

Result<Data> parseJson(std::string_view text, std::size_t depth, std::size_t& partsLeft) {
    return JsonParser(text, partsLeft).parse(depth);
}

} // namespace troupe::capi
