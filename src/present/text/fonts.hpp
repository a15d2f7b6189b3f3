#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

struct FT_FaceRec_;

namespace troupe::present {

struct FontChoice {
    bool bold = false;
    bool italic = false;
    bool serif = false;
    /// Picks among the Chinese, Japanese and Korean forms of a character.
    std::string locale;

    // Emscripten's strings have no <=>, so this and the orders of typesetter.hpp are spelt out.
    bool operator==(const FontChoice&) const = default;
    bool operator<(const FontChoice& other) const {
        return std::tie(bold, italic, serif, locale) < std::tie(other.bold, other.italic, other.serif, other.locale);
    }
};

/// The machine's fonts: Noto first, then whichever has the character.
class Fonts {
public:
    Fonts();
    ~Fonts();
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;

    /// The first choice when no font has the character, and null only when there is no font at all.
    [[nodiscard]] FT_FaceRec_* faceFor(char32_t character, const FontChoice& choice);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::present
