#pragma once

#include "script/program.hpp"

#include <unordered_map>

namespace troupe::talk {

/// Finds a story's lines by id or by subtitle. Most stories never ask, so each table is built when first needed.
class LineIndex {
public:
    explicit LineIndex(const script::Program& program) : program_(&program) {}

    [[nodiscard]] script::TextId withId(const std::string& id) const;
    /// By id, else by its text as written or without markup. Of lines that read alike, `speaker`'s wins.
    [[nodiscard]] script::TextId find(const std::string& key, std::string_view speaker) const;

private:
    const script::Program* program_;
    mutable std::unordered_map<std::string, script::TextId> byId_;
    mutable std::unordered_map<std::string, std::vector<script::TextId>> bySubtitle_;
};

} // namespace troupe::talk
