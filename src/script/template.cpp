#include "script/template.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "script/syntax/lexer.hpp"

#include <unordered_map>

namespace troupe::script {

namespace {

using Tally = std::unordered_map<std::string_view, std::size_t>;

class TemplateParser {
public:
    explicit TemplateParser(std::string_view literal) : text_(literal) {}

    Template run() {
        std::vector<Piece> all = pieces(Within::Line);
        return {std::move(all), std::move(problem_)};
    }

private:
    enum class Within : std::uint8_t { Line, Form, BareValue, QuotedValue };
    /// No translator could follow forms nested deeper than this.
    static constexpr int deepestForm = 16;

    [[nodiscard]] bool sees(std::string_view expected) const { return text_.substr(at_).starts_with(expected); }
    [[nodiscard]] bool more() const { return at_ < text_.size() && !problem_; }
    bool take(std::string_view expected) {
        const bool seen = sees(expected);
        if (seen) at_ += expected.size();
        return seen;
    }
    bool takeQuote() { return take("\\\"") || take("\"") || take("“") || take("”"); }
    bool skipBlanks() {
        const std::size_t from = at_;
        while (take(" ")) {
        }
        return at_ > from;
    }
    void fail(std::size_t offset, std::string message, std::string hint) {
        if (!problem_) problem_ = {offset, std::move(message), std::move(hint)};
    }

    [[nodiscard]] bool ends(Within within) const {
        switch (within) {
        case Within::Form: return sees("|") || sees("]");
        case Within::BareValue: return sees(" ") || sees(">") || sees("<") || sees("/>");
        case Within::QuotedValue: return sees("\\\"") || sees("\"") || sees("”") || sees("“");
        default: return false;
        }
    }

    std::vector<Piece> pieces(Within within) {
        std::vector<Piece> found;
        while (more() && !ends(within)) {
            if (sees("[")) {
                found.push_back(placeholder());
            } else if (within == Within::Form && take("#")) {
                found.push_back({Piece::Kind::Selected});
            } else if (!sees("<") || inMarkup_ || !markup(found)) {
                if (found.empty() || found.back().kind != Piece::Kind::Plain) found.emplace_back();
                std::string& plain = found.back().text;
                if (!sees("\\") || !readEscape(text_, at_, plain)) plain += text_[at_++];
                if (within != Within::Line) continue;
                const std::string_view run = plainStartOf(text_.substr(at_));
                plain += run;
                at_ += run.size();
            }
        }
        return found;
    }

    Piece placeholder() {
        const std::size_t opening = at_++;
        bool quoted = false;
        for (int depth = 0; more(); ++at_) {
            while (takeQuote()) quoted = !quoted;
            if (!more() || (!quoted && depth == 0 && (sees("]") || sees("?") || sees(":")))) break;
            if (!quoted) depth += sees("[") ? 1 : sees("]") ? -1 : 0;
        }
        Piece piece{Piece::Kind::Insert, "", trim(text_.substr(opening + 1, at_ - opening - 1))};
        if (piece.expression.find('(') != std::string_view::npos) {
            // A form that varies goes with the value that was last shown.
            std::size_t& shown = timesShown_[piece.expression];
            piece.repeat = sees("]") ? shown++ : std::max<std::size_t>(shown, 1) - 1;
        }
        if (take(":")) {
            piece.kind = Piece::Kind::Agree;
            const std::size_t end = std::min(text_.find(']', at_), text_.size());
            piece.text = trim(text_.substr(at_, end - at_));
            if (piece.text.empty()) fail(at_, "a word must follow the colon", "write it like [Mara:she]");
            at_ = end;
        } else if (take("?")) {
            forms(piece);
        }
        if (!take("]")) fail(opening, "this [ is not closed", "write \\[ for a plain bracket");
        if (piece.expression.empty())
            fail(opening, "there is nothing to show in these brackets", "write \\[ for a plain bracket");
        return piece;
    }

    void forms(Piece& piece) {
        piece.kind = Piece::Kind::Select;
        if (++depth_ > deepestForm) fail(at_, cat("forms are nested more than ", deepestForm, " deep"), "");
        skipBlanks();
        piece.ordinal = take("ordinal ");
        do {
            const std::size_t from = at_;
            std::string key;
            while (more() && !sees("=") && !ends(Within::Form))
                if (!sees("\\") || !readEscape(text_, at_, key)) key += text_[at_++];
            if (!take("="))
                fail(from, "a form needs a key and an =", "write it like [coins? one=a coin|other=# coins]");
            piece.parts.push_back({std::string(trim(key)), pieces(Within::Form)});
        } while (more() && take("|"));
        --depth_;
    }

    std::string name() {
        const std::size_t from = at_;
        for (std::size_t next = at_; next < text_.size(); at_ = next) {
            const char32_t c = nextCodePoint(text_, next);
            if (at_ == from ? !startsName(c) : !continuesName(c) && c != '-') break;
        }
        return std::string(text_.substr(from, at_ - from));
    }

    bool attribute(std::string key, Piece& piece) {
        const bool quoted = takeQuote();
        piece.parts.push_back({std::move(key), pieces(quoted ? Within::QuotedValue : Within::BareValue)});
        return quoted ? takeQuote() : !piece.parts.back().pieces.empty();
    }

    /// False, with nothing read, when the `<` starts no tag.
    bool markup(std::vector<Piece>& found) {
        const std::size_t opening = at_++;
        Piece piece{take("/") ? Piece::Kind::Close : Piece::Kind::Open};
        piece.text = name();
        inMarkup_ = true;
        bool wellFormed = piece.kind == Piece::Kind::Close || !piece.text.empty();
        if (wellFormed && piece.kind == Piece::Kind::Open) {
            if (take("=")) wellFormed = attribute("", piece);
            while (wellFormed && skipBlanks() && !sees("/>") && !sees(">")) {
                std::string key = name();
                wellFormed = !key.empty() && take("=") && attribute(std::move(key), piece);
            }
            piece.closesItself = take("/");
        }
        inMarkup_ = false;
        if (!problem_ && !(wellFormed && take(">"))) {
            at_ = opening;
            return false;
        }
        found.push_back(std::move(piece));
        return true;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool inMarkup_ = false;
    Tally timesShown_;
    std::optional<Template::Problem> problem_;
};

void gatherPlaceholders(const std::vector<Piece>& pieces, Tally& seen, std::vector<std::string_view>& found) {
    for (const Piece& piece : pieces) {
        if (!piece.expression.empty())
            for (std::size_t& listed = seen[piece.expression]; listed <= piece.repeat; ++listed)
                found.push_back(piece.expression);
        for (const Piece::Part& part : piece.parts) gatherPlaceholders(part.pieces, seen, found);
    }
}

} // namespace

Template parseTemplate(std::string_view literal) {
    if (literal.find_first_of("[<\\") == std::string_view::npos) return {{{Piece::Kind::Plain, std::string(literal)}}};
    return TemplateParser(literal).run();
}

std::vector<std::string_view> placeholdersOf(const std::vector<Piece>& pieces) {
    Tally seen;
    std::vector<std::string_view> found;
    gatherPlaceholders(pieces, seen, found);
    return found;
}

std::string escapeForShowing(std::string_view text) {
    std::string literal;
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '[' || c == '<') literal += '\\';
        if (c == '\n' || c == '\t' || c == '\r')
            literal += c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\u{D}";
        else
            literal += c;
    }
    return literal;
}

std::string_view plainStartOf(std::string_view literal) {
    std::size_t size = 0;
    while (size < literal.size() && literal[size] != '[' && literal[size] != '<' && literal[size] != '\\') ++size;
    return literal.substr(0, size);
}

} // namespace troupe::script
