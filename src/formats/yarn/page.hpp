#pragma once

#include "formats/yarn/report.hpp"

namespace troupe::formats::yarn {

/// A Troupe file as it is written. It indents, keeps each line's origin, and never doubles a blank line or leaves one
/// at the edge of a block.
class Page {
public:
    Page(std::string name, const Report& report) : file_{std::move(name)}, report_(report) {}

    /// `comment` has its slashes. Either it or `code` may be empty.
    void line(std::string_view code, Spot origin = {}, std::string_view comment = "");
    void lines(std::string_view block);
    void blank() { wantsBlank_ = !atTop_; }

    /// Writes `head {`.
    void open(std::string_view head, Spot origin = {}, std::string_view comment = "");
    /// Writes `} head {`.
    void reopen(std::string_view head, Spot origin, std::string_view comment);
    void close(std::string_view comment = "");

    [[nodiscard]] bool empty() const { return file_.text.empty(); }
    [[nodiscard]] ImportedFile take() { return std::move(file_); }

private:
    ImportedFile file_;
    const Report& report_;
    std::size_t depth_ = 0;
    bool atTop_ = true;
    bool wantsBlank_ = false;
};

} // namespace troupe::formats::yarn
