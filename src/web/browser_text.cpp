#include "present/text/shaping.hpp"
#include "web/browser.hpp"

#include "base/utf8.hpp"

#include <cmath>

// Text inside the picture, such as an overlay's, is shaped by the browser in place of FreeType, raqm and ICU.
namespace troupe::present {

struct Fonts::State {};
Fonts::Fonts() = default;
Fonts::~Fonts() = default;

Paragraph setParagraph(const StyledText& text, const TextStyle& style, Fonts& /*fonts*/) {
    const double size = style.size >= 1 ? std::min(style.size, largestEm) : 1;
    const std::string_view words =
        std::string_view(text.text).substr(0, offsetOfCodePoint(text.text, Typesetter::longestText));
    const std::string request = toJson(Data::Record{{"text", words},
                                                    {"size", size},
                                                    {"width", style.width},
                                                    {"bold", style.font.bold},
                                                    {"italic", style.font.italic},
                                                    {"serif", style.font.serif},
                                                    {"locale", style.font.locale}});
    const int count = web::pageWrapText(request.data(), request.size());
    const int margin = static_cast<int>(size * 0.3) + 1;

    Paragraph paragraph{.lineHeight = std::round(size * lineSpacing)};
    for (int i = 0; i < count && paragraph.height() <= longestSide; ++i) {
        const double width = web::pageLineWidth(i);
        Lettering ink{-margin, -margin, static_cast<int>(std::clamp(width, 0.0, 1.0 * longestSide)) + 2 * margin,
                      static_cast<int>(size * lineSpacing) + 2 * margin};
        ink.coverage.resize(static_cast<std::size_t>(ink.width) * ink.height);
        web::pageInkLine(i, ink.coverage.data(), ink.width, ink.height, margin,
                         margin + std::round(size * baselineDrop));
        const std::size_t end = countCodePoints(words) * (i + 1) / count;
        paragraph.lines.push_back({std::make_shared<const Lettering>(std::move(ink)), width, end});
        paragraph.width = std::max(paragraph.width, width);
    }
    return paragraph;
}

} // namespace troupe::present
