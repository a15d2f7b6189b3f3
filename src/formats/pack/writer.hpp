#pragma once

#include "base/result.hpp"

#include <map>

namespace troupe::formats {

/// Gathers sections in any order, and lays them out as a pack. The same sections always give the same bytes.
class PackWriter {
public:
    [[nodiscard]] bool has(std::string_view kind, std::string_view name) const;
    /// A reader that does not know the kind refuses the pack if the section is `required`.
    void add(std::string_view kind, std::string_view name, std::string contents, bool required = true);

    /// `story` is for messages.
    [[nodiscard]] Result<std::string> finish(const std::string& story) const;

private:
    struct Section {
        std::uint64_t flags = 0;
        std::size_t size = 0;
        std::string stored;
    };

    std::map<std::pair<std::string, std::string>, Section> sections_;
};

[[nodiscard]] Diagnostic packTooLarge(const std::string& story);

} // namespace troupe::formats
