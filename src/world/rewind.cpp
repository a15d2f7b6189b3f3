#include "world/rewind.hpp"

#include "base/bytes.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <bit>
#include <vector>

// A difference is a list of steps: bytes to insert, then a place and a length to copy from the source.
namespace troupe::world {

namespace {

/// A shorter copy takes as many bytes to describe as it saves.
constexpr std::size_t shortestCopy = 4;
constexpr std::size_t indexedBlock = 8;

std::size_t commonLength(std::string_view a, std::string_view b) {
    return static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

std::string differenceBetween(std::string_view source, std::string_view wanted) {
    // A number that grows by a byte shifts all that follows it, so blocks are found again by their content.
    std::vector<std::size_t> places(std::bit_ceil(source.size() / indexedBlock * 2 + 1));
    const auto placeOf = [&](std::string_view text) -> std::size_t& {
        return places[hashBytes(text.substr(0, indexedBlock)) & (places.size() - 1)];
    };
    for (std::size_t block = source.size() / indexedBlock; block-- > 0;)
        placeOf(source.substr(block * indexedBlock)) = block * indexedBlock;

    ByteWriter out;
    std::size_t written = 0;
    std::size_t copiedTo = 0;
    for (std::size_t at = 0; at < wanted.size();) {
        const std::string_view rest = wanted.substr(at);
        std::size_t from = std::min(copiedTo + at - written, source.size());
        std::size_t length = commonLength(source.substr(from), rest);
        if (length < shortestCopy) {
            from = placeOf(rest);
            length = commonLength(source.substr(from), rest);
        }
        if (length < shortestCopy) {
            ++at;
            continue;
        }
        out.text(wanted.substr(written, at - written));
        out.varint(from);
        out.varint(length);
        written = at += length;
        copiedTo = from + length;
    }
    out.text(wanted.substr(written));
    out.bytes.shrink_to_fit();
    return std::move(out.bytes);
}

std::string withDifference(std::string_view source, std::string_view difference) {
    ByteReader steps(difference);
    std::string made(steps.text());
    while (steps.remaining() > 0) {
        const std::size_t from = steps.varint();
        made += source.substr(from, steps.varint());
        made += steps.text();
    }
    return made;
}

} // namespace

void Rewind::push(std::string snapshot, const Mark& mark) {
    if (!points_.empty()) {
        points_.back().difference = differenceBetween(snapshot, newest_);
        held_ += points_.back().difference.size();
    }
    points_.push_back({mark, {}});
    held_ += sizeof(Point);
    newest_ = std::move(snapshot);
    for (; held_ > limit_ && points_.size() > 1; points_.pop_front())
        held_ -= sizeof(Point) + points_.front().difference.size();
}

std::optional<Rewind::Mark> Rewind::back(bool toChoice, bool skipNewest) {
    std::size_t kept = points_.size() - (skipNewest && !points_.empty() ? 1 : 0);
    while (kept > 0 && toChoice && !points_[kept - 1].mark.atChoice) --kept;
    if (kept == 0) return std::nullopt;
    while (points_.size() > kept) {
        points_.pop_back();
        std::string difference;
        difference.swap(points_.back().difference);
        newest_ = withDifference(newest_, difference);
        held_ -= sizeof(Point) + difference.size();
    }
    return points_.back().mark;
}

} // namespace troupe::world
