#include "formats/yarn/markup.hpp"

#include "formats/yarn/cursor.hpp"

#include <algorithm>

namespace troupe::formats::yarn {
namespace {

/// Where a marker turns out to be malformed, the reading goes on from there, so no byte is read twice.
class MarkerReader {
public:
    explicit MarkerReader(std::string_view raw) : raw_(raw) {}

    std::vector<Piece> all() {
        std::vector<Piece> pieces;
        while (at_ < raw_.size()) {
            const std::size_t start = at_;
            Piece piece;
            if (!accept('[')) {
                skipTo("[");
            } else if (!marker(piece)) {
                piece = {};
            }
            piece.source = raw_.substr(start, at_ - start);
            if (piece.kind == Piece::Opens && piece.name == "nomarkup") piece = unparsedWords();
            pieces.push_back(std::move(piece));
        }
        return pieces;
    }

private:
    bool accept(char c) {
        if (at_ == raw_.size() || raw_[at_] != c) return false;
        ++at_;
        return true;
    }

    void skipSpaces() {
        while (accept(' ') || accept('\t')) {
        }
    }

    std::string_view skipTo(std::string_view stops) {
        const std::size_t start = at_;
        while (at_ < raw_.size() && stops.find(raw_[at_]) == std::string_view::npos) at_ += raw_[at_] == '\\' ? 2 : 1;
        at_ = std::min(at_, raw_.size());
        return raw_.substr(start, at_ - start);
    }

    std::string_view name() {
        const std::string_view found = raw_.substr(at_, lengthOfName(raw_.substr(at_)));
        at_ += found.size();
        skipSpaces();
        return found;
    }

    bool value(Piece& piece, std::string_view property) {
        skipSpaces();
        const bool quoted = accept('"');
        piece.properties.push_back({property, skipTo(quoted ? "\"" : " \t/[]")});
        const bool whole = quoted ? accept('"') : !piece.properties.back().value.empty();
        skipSpaces();
        return whole;
    }

    bool marker(Piece& piece) {
        skipSpaces();
        piece.kind = accept('/') ? Piece::Closes : Piece::Opens;
        skipSpaces();
        piece.name = name();
        if (piece.kind == Piece::Closes) return accept(']');
        if (piece.name.empty() || (accept('=') && !value(piece, piece.name))) return false;
        for (std::string_view property = name(); !property.empty(); property = name()) {
            if (!accept('=') || !value(piece, property)) return false;
        }
        if (accept('/')) piece.kind = Piece::ClosesItself;
        skipSpaces();
        return accept(']');
    }

    Piece unparsedWords() {
        constexpr std::string_view closer = "[/nomarkup]";
        const std::string_view words = raw_.substr(at_, raw_.find(closer, at_) - at_);
        at_ = std::min(raw_.size(), at_ + words.size() + closer.size());
        return {.source = words};
    }

    std::string_view raw_;
    std::size_t at_ = 0;
};

void turnUnpairedIntoWords(std::vector<Piece>& pieces) {
    std::map<std::string_view, std::vector<Piece*>> open;
    for (Piece& piece : pieces) {
        if (piece.kind == Piece::Opens && !choosesText(piece)) open[piece.name].push_back(&piece);
        if (piece.kind != Piece::Closes) continue;
        if (piece.name.empty()) {
            open.clear();
        } else if (std::vector<Piece*>& openers = open[piece.name]; openers.empty()) {
            piece.kind = Piece::Words;
        } else {
            openers.pop_back();
        }
    }
    for (const auto& [name, openers] : open) {
        for (Piece* opener : openers) {
            if (opener->properties.empty() && name != "b" && name != "i") opener->kind = Piece::Words;
        }
    }
}

// A marker that stands between two spaces takes one of them with it.
void trimAfterLoneMarkers(std::vector<Piece>& pieces) {
    bool afterSpace = true;
    bool trims = false;
    for (Piece& piece : pieces) {
        if (piece.kind == Piece::Words) {
            if (trims && piece.source.starts_with(' ')) piece.source.remove_prefix(1);
            if (!piece.source.empty()) afterSpace = piece.source.ends_with(' ');
        } else if (choosesText(piece)) {
            afterSpace = false;
        }
        const Piece::Property* asked = piece.find("trimwhitespace");
        trims = afterSpace && (asked != nullptr ? asked->value == "true" : piece.kind == Piece::ClosesItself);
    }
}

} // namespace

const Piece::Property* Piece::find(std::string_view property) const {
    const auto found = std::ranges::find(properties, property, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

bool choosesText(const Piece& marker) {
    return (marker.name == "select" || marker.name == "plural" || marker.name == "ordinal") &&
           marker.find("value") != nullptr;
}

std::vector<Piece> readMarkup(std::string_view raw) {
    std::vector<Piece> pieces = MarkerReader(raw).all();
    turnUnpairedIntoWords(pieces);
    trimAfterLoneMarkers(pieces);
    return pieces;
}

} // namespace troupe::formats::yarn
