#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

namespace troupe::world {

/// The snapshots that a player can step back to, in bounded memory. Only the newest is kept whole, and each of the
/// others as its difference from the one after it, so forgetting the oldest costs nothing.
class Rewind {
public:
    /// Where a snapshot was taken.
    struct Mark {
        bool atChoice = false;
        /// How long the host's recording and backlog were, so that it can cut them back.
        std::size_t inputs = 0;
        std::size_t entries = 0;
    };

    /// Room for about 60,000 lines of a story with 200 variables.
    static constexpr std::size_t usualLimit = std::size_t{12} << 20;

    /// `limit` bounds the bytes held besides the newest snapshot.
    explicit Rewind(std::size_t limit = usualLimit) : limit_(limit) {}

    void push(std::string snapshot, const Mark& mark);

    /// Drops every point that is newer than the one wanted, which `newest` then gives. `skipNewest` is for a player who
    /// is still at the newest point. When there is no such point, nothing changes.
    std::optional<Mark> back(bool toChoice, bool skipNewest);

    /// For `story.barrier()`, and for a change of program, which makes snapshots meaningless.
    void clear() { *this = Rewind(limit_); }

    [[nodiscard]] const std::string& newest() const { return newest_; }
    [[nodiscard]] std::size_t size() const { return points_.size(); }
    [[nodiscard]] std::size_t bytes() const { return held_ + newest_.capacity(); }

private:
    struct Point {
        Mark mark;
        /// Makes this point's snapshot from the next one's. Empty for the newest.
        std::string difference;
    };

    std::size_t limit_;
    std::deque<Point> points_;
    std::string newest_;
    std::size_t held_ = 0;
};

} // namespace troupe::world
