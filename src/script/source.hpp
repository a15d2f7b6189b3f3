#pragma once

#include "base/diagnostic.hpp"
#include "base/id.hpp"

#include <deque>

namespace troupe::script {

/// A byte of a story's source, counted through all of its files.
using Position = Id<struct PositionTag>;

struct SourceFile {
    /// As messages show it.
    std::string name;
    /// UTF-8 with line feeds.
    std::string text;
    /// For source that was made from another format: where each line came from, with that line's text. Messages then
    /// point there.
    std::vector<std::pair<Place, std::string>> origins;
};

class Sources {
public:
    struct Entry {
        SourceFile file;
        Position first;
        std::vector<std::uint32_t> lineStarts;
    };

    /// The entry stays where it is for as long as this object lives.
    const Entry& add(SourceFile file);

    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    [[nodiscard]] const Entry& entryAt(Position position) const;
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Place placeOf(Position position) const;
    [[nodiscard]] Diagnostic diagnostic(Position position, std::string message, std::string hint = "",
                                        Severity severity = Severity::Error) const;

private:
    std::deque<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace troupe::script
