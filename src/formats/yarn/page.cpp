#include "formats/yarn/page.hpp"

#include "base/text.hpp"

namespace troupe::formats::yarn {

void Page::line(std::string_view code, Spot origin, std::string_view comment) {
    if (code.empty() && comment.empty()) return;
    if (wantsBlank_) {
        file_.text += '\n';
        file_.origins.emplace_back();
    }
    wantsBlank_ = atTop_ = false;
    file_.text.append(depth_ * 4, ' ');
    file_.text += cat(code, code.empty() || comment.empty() ? "" : " ", printable(comment), '\n');
    file_.origins.push_back(report_.placeOf(origin));
}

void Page::lines(std::string_view block) {
    for (const std::string_view each : split(block, '\n')) line(each);
}

void Page::open(std::string_view head, Spot origin, std::string_view comment) {
    line(cat(head, " {"), origin, comment);
    ++depth_;
    atTop_ = true;
}

void Page::reopen(std::string_view head, Spot origin, std::string_view comment) {
    --depth_;
    wantsBlank_ = false;
    open(cat("} ", head), origin, comment);
}

void Page::close(std::string_view comment) {
    --depth_;
    wantsBlank_ = false;
    line("}", {}, comment);
}

} // namespace troupe::formats::yarn
