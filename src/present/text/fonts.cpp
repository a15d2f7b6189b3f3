#include "present/text/fonts.hpp"

#include "base/unicode.hpp"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>

namespace troupe::present {
namespace {

using FontSet = std::unique_ptr<FcFontSet, void (*)(FcFontSet*)>;

const char* eastAsianFamily(const std::string& locale) {
    const std::string tag = toLower(locale);
    if (tag.starts_with("ko")) return "Noto Sans CJK KR";
    if (!tag.starts_with("zh")) return "Noto Sans CJK JP";
    for (const char* traditional : {"hant", "tw", "hk"}) {
        if (tag.find(traditional) != std::string::npos) return "Noto Sans CJK TC";
    }
    return "Noto Sans CJK SC";
}

FontSet fontsInOrder(FcConfig* config, const FontChoice& choice) {
    FcPattern* pattern = FcPatternCreate();
    for (const char* family : {choice.serif ? "Noto Serif" : "Noto Sans", "Noto Sans Arabic", "Noto Sans Hebrew",
                               "Noto Sans Thai", eastAsianFamily(choice.locale)}) {
        FcPatternAddString(pattern, FC_FAMILY, reinterpret_cast<const FcChar8*>(family));
    }
    FcPatternAddInteger(pattern, FC_WEIGHT, choice.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern, FC_SLANT, choice.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    // The user's own substitutions are not applied, so that a story looks the same on every desktop.
    FcResult result = FcResultMatch;
    FontSet fonts(FcFontSort(config, pattern, FcTrue, nullptr, &result), FcFontSetDestroy);
    FcPatternDestroy(pattern);
    return fonts;
}

} // namespace

struct Fonts::State {
    FcConfig* config = FcInitLoadConfigAndFonts();
    FT_Library library = nullptr;
    std::map<FontChoice, FontSet> orders;
    std::map<std::pair<std::string, int>, FT_Face> faces;

    /// Null for a font that cannot be read or has no outlines.
    FT_Face open(const FcPattern* font) {
        FcChar8* file = nullptr;
        int index = 0;
        if (FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) return nullptr;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        const auto [entry, fresh] = faces.try_emplace({reinterpret_cast<const char*>(file), index}, nullptr);
        if (fresh && FT_New_Face(library, entry->first.first.c_str(), index, &entry->second) != 0)
            entry->second = nullptr;
        return entry->second != nullptr && FT_IS_SCALABLE(entry->second) ? entry->second : nullptr;
    }
};

Fonts::Fonts() : state_(std::make_unique<State>()) {
    FT_Init_FreeType(&state_->library);
}

Fonts::~Fonts() {
    state_->orders.clear();
    FT_Done_FreeType(state_->library);
    if (state_->config != nullptr) FcConfigDestroy(state_->config);
}

FT_Face Fonts::faceFor(char32_t character, const FontChoice& choice) {
    auto order = state_->orders.find(choice);
    if (order == state_->orders.end())
        order = state_->orders.emplace(choice, fontsInOrder(state_->config, choice)).first;
    const FcFontSet* fonts = order->second.get();
    if (fonts == nullptr || fonts->nfont == 0) return nullptr;
    for (int i = 0; i < fonts->nfont; ++i) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters) != FcResultMatch) continue;
        if (FcCharSetHasChar(characters, character) == FcFalse) continue;
        if (FT_Face face = state_->open(fonts->fonts[i])) return face;
    }
    return state_->open(fonts->fonts[0]);
}

} // namespace troupe::present
