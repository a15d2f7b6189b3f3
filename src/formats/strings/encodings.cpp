#include "formats/strings/encodings.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"

#include <unicode/ucnv.h>

namespace troupe::formats {

Result<std::string> decodeTextOr(std::string_view bytes, const std::string& charset, const std::string& file) {
    Result<std::string> text = decodeText(bytes, file);
    if (text || charset.empty() || bytes.starts_with("\xEF\xBB\xBF")) return text;
    constexpr std::size_t mostBytesForOne = 4;
    std::string converted(bytes.size() * mostBytesForOne, '\0');
    UErrorCode status = U_ZERO_ERROR;
    const std::int32_t size =
        ucnv_convert("UTF-8", charset.c_str(), converted.data(), static_cast<std::int32_t>(converted.size()),
                     bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    if (U_FAILURE(status)) return text;
    converted.resize(static_cast<std::size_t>(size));
    if (converted.find("\uFFFD") != std::string::npos) return text;
    return decodeText(converted, file);
}

std::string windowsCharsetOf(std::string_view locale) {
    constexpr std::pair<std::string_view, std::string_view> pages[] = {{" bs cs hr hu pl ro sk sl sq ", "1250"},
                                                                       {" be bg kk mk ru sr uk ", "1251"},
                                                                       {" el ", "1253"},
                                                                       {" az tr ", "1254"},
                                                                       {" he ", "1255"},
                                                                       {" ar fa ur ", "1256"},
                                                                       {" et lt lv ", "1257"},
                                                                       {" vi ", "1258"},
                                                                       {" th ", "874"},
                                                                       {" ja ", "932"},
                                                                       {" ko ", "949"},
                                                                       {" zh ", "936"}};
    if (locale.starts_with("zh-Hant") || locale == "zh-TW" || locale == "zh-HK") return "windows-950";
    const std::string language = cat(' ', locale.substr(0, locale.find('-')), ' ');
    for (const auto& [languages, page] : pages)
        if (languages.find(language) != std::string_view::npos) return cat("windows-", page);
    return "windows-1252";
}

} // namespace troupe::formats
