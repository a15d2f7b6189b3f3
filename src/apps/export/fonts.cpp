#include "apps/export/site.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"

#include <fontconfig/fontconfig.h>
#include <hb-subset.h>
#include <memory>
#include <set>

// Only Noto is ever taken, since its licence allows it to be passed on. Browsers find other scripts for themselves.
namespace troupe::apps {
namespace {

struct WebFont {
    const char* postScriptName;
    const char* family;
    const char* face;
};

constexpr WebFont webFonts[] = {{"NotoSans-Regular", "Troupe Sans", ""},
                                {"NotoSans-Bold", "Troupe Sans", " font-weight: bold;"},
                                {"NotoSans-Italic", "Troupe Sans", " font-style: italic;"},
                                {"NotoSerif-Regular", "Troupe Serif", ""},
                                {"NotoSerif-Bold", "Troupe Serif", " font-weight: bold;"}};

/// Letters come in whole blocks of this many, so that other cases and typed answers are likely to be there too.
constexpr char32_t fontBlock = 128;

template <typename T>
std::unique_ptr<T, void (*)(T*)> owning(T* pointer, void (*destroy)(T*)) {
    return {pointer, destroy};
}

/// Empty when the machine lacks it.
std::string fileOfFont(FcConfig* config, const char* postScriptName) {
    const auto wanted = owning(FcPatternCreate(), FcPatternDestroy);
    FcPatternAddString(wanted.get(), FC_POSTSCRIPT_NAME, reinterpret_cast<const FcChar8*>(postScriptName));
    const auto asked = owning(FcObjectSetCreate(), FcObjectSetDestroy);
    FcObjectSetAdd(asked.get(), FC_FILE);
    const auto found = owning(FcFontList(config, wanted.get(), asked.get()), FcFontSetDestroy);
    FcChar8* file = nullptr;
    if (!found || found->nfont == 0 || FcPatternGetString(found->fonts[0], FC_FILE, 0, &file) != FcResultMatch)
        return "";
    return reinterpret_cast<const char*>(file);
}

std::string subsetOfFont(const std::string& file, const std::set<char32_t>& blocks) {
    const auto blob = owning(hb_blob_create_from_file(file.c_str()), hb_blob_destroy);
    const auto face = owning(hb_face_create(blob.get(), 0), hb_face_destroy);
    const auto input = owning(hb_subset_input_create_or_fail(), hb_subset_input_destroy);
    if (!input) return "";
    for (const char32_t block : blocks)
        hb_set_add_range(hb_subset_input_unicode_set(input.get()), block * fontBlock, (block + 1) * fontBlock - 1);
    // The licence asks that its notice go with each copy. The copyright is kept anyway.
    constexpr unsigned licenceNotice = 13, licenceAddress = 14;
    hb_set_add_range(hb_subset_input_set(input.get(), HB_SUBSET_SETS_NAME_ID), licenceNotice, licenceAddress);
    hb_subset_input_set_flags(input.get(), HB_SUBSET_FLAGS_NO_HINTING);
    const auto subset = owning(hb_subset_or_fail(face.get(), input.get()), hb_face_destroy);
    if (!subset) return "";
    const auto bytes = owning(hb_face_reference_blob(subset.get()), hb_blob_destroy);
    unsigned size = 0;
    const char* data = hb_blob_get_data(bytes.get(), &size);
    return {data, size};
}

} // namespace

void addFonts(Site& site, std::string_view text) {
    std::set<char32_t> blocks{U'a' / fontBlock, U'é' / fontBlock, U'…' / fontBlock};
    for (std::size_t at = 0; at < text.size();) blocks.insert(nextCodePoint(text, at) / fontBlock);

    const auto config = owning(FcInitLoadConfigAndFonts(), FcConfigDestroy);
    std::string& sheet = site["fonts/fonts.css"];
    sheet =
        "/* Subsets of Noto Sans and Noto Serif, under the SIL Open Font License 1.1. Each file has its notice. */\n";
    for (const WebFont& font : webFonts) {
        const std::string file = fileOfFont(config.get(), font.postScriptName);
        std::string subset = file.empty() ? "" : subsetOfFont(file, blocks);
        if (subset.empty()) continue;
        site[cat("fonts/", font.postScriptName, ".ttf")] = std::move(subset);
        sheet += cat("@font-face { font-family: \"", font.family, "\";", font.face, " src: url(", font.postScriptName,
                     ".ttf); }\n");
    }
}

} // namespace troupe::apps
