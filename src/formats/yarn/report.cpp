#include "formats/yarn/report.hpp"

namespace troupe::formats::yarn {

void Report::error(Spot spot, std::string message, std::string hint) {
    if (!wantsErrors()) return;
    ++errors_;
    add(Severity::Error, spot, std::move(message), std::move(hint));
}

void Report::warn(Spot spot, std::string message, std::string hint) {
    if (!wantsWarnings()) return;
    ++warnings_;
    add(Severity::Warning, spot, std::move(message), std::move(hint));
}

bool Report::admitPart(Spot spot) {
    if (parts_ == mostParts) error(spot, "the project has more than 1,000,000 statements and values");
    return ++parts_ <= mostParts;
}

void Report::add(Severity severity, Spot spot, std::string message, std::string hint) {
    const YarnFile& file = files_[spot.file];
    Diagnostic diagnostic = spot.line == 0
                                ? Diagnostic{{file.name}, std::move(message), std::move(hint)}
                                : diagnosticAt(file.name, file.text, spot.offset, std::move(message), std::move(hint));
    diagnostic.severity = severity;
    // One enormous line could otherwise be kept a hundred times.
    constexpr std::size_t longestExcerpt = 10'000;
    if (diagnostic.excerpt.size() > longestExcerpt) std::string().swap(diagnostic.excerpt);
    found_.emplace(std::pair(spot.file, spot.offset), std::move(diagnostic));
}

Place Report::placeOf(Spot spot) const {
    return spot.line == 0 ? Place{} : Place{files_[spot.file].name, spot.line};
}

Diagnostics Report::take() {
    Diagnostics sorted;
    for (auto& [where, diagnostic] : found_) sorted.push_back(std::move(diagnostic));
    found_.clear();
    return sorted;
}

} // namespace troupe::formats::yarn
