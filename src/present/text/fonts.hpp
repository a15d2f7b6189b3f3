#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

struct FT_FaceRec_;

namespace troupe::present {

struct FontChoice {
    bool bold = false;
    bool italic = false;
    bool serif = false;
    /// Picks among the Chinese, Japanese and Korean forms of a character.
    std::string locale;

    auto operator<=>(const FontChoice&) const = default;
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
