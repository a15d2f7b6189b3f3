#pragma once

#include "present/text/typesetter.hpp"
#include "script/event.hpp"

#include <deque>

namespace troupe::play {

/// Something that the player has read or answered.
struct Entry {
    /// Slots store these numbers.
    enum class Kind : std::uint8_t { Line, Question, Answer, Print };

    Kind kind = Kind::Line;
    /// Empty for all but a character's line.
    std::string speaker;
    present::StyledText words;
};

/// Nothing for an event that a player does not read.
[[nodiscard]] std::optional<Entry> entryOf(const script::Event& event);

/// The same speaker gets the same one of `count` colours in every run.
[[nodiscard]] std::size_t colourIndexOf(std::string_view speaker, std::size_t count);

/// The latest entries, oldest first.
class Backlog {
public:
    static constexpr std::size_t mostEntries = 10'000;

    void add(Entry entry);
    /// For an entry that is announced again, perhaps in new words: replaces its like among the last `among`.
    void revise(Entry entry, std::size_t among);
    /// Goes back to when `total` was that.
    void cutTo(std::size_t total);

    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    /// Counts those that have been forgotten too.
    [[nodiscard]] std::size_t total() const { return forgotten_ + entries_.size(); }

    /// The last `count` entries, without their emphasis.
    [[nodiscard]] Data toData(std::size_t count) const;
    [[nodiscard]] static Backlog from(const Data& data);

private:
    std::deque<Entry> entries_;
    std::size_t forgotten_ = 0;
};

} // namespace troupe::play
