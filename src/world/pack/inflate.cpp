#include "world/pack/inflate.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace troupe::world::pack {
namespace {

constexpr std::size_t longestHuffmanCode = 15;
constexpr std::size_t literalSymbols = 288;
constexpr std::size_t distanceSymbols = 32;

/// A canonical code: how many symbols have each length, and the symbols in the order of their codes.
struct HuffmanCode {
    std::array<std::uint16_t, longestHuffmanCode + 1> counts{};
    std::array<std::uint16_t, literalSymbols> symbols{};

    explicit HuffmanCode(std::span<const std::uint8_t> lengths) {
        for (const std::uint8_t length : lengths) ++counts[length];
        std::array<std::uint16_t, longestHuffmanCode + 1> next{};
        for (std::size_t length = 1; length < longestHuffmanCode; ++length)
            next[length + 1] = static_cast<std::uint16_t>(next[length] + counts[length]);
        for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol)
            if (lengths[symbol] != 0) symbols[next[lengths[symbol]]++] = static_cast<std::uint16_t>(symbol);
    }
};

class Inflater {
public:
    Inflater(std::string_view deflated, std::size_t size) : rest_(deflated), out_(size, '\0') {}

    std::optional<std::string> run() {
        for (bool last = false; !last && !failed_;) {
            last = bits(1) != 0;
            switch (bits(2)) {
            case 0: storedBlock(); break;
            case 1: fixedBlock(); break;
            case 2: dynamicBlock(); break;
            default: failed_ = true;
            }
        }
        if (failed_ || written_ != out_.size() || !rest_.empty()) return std::nullopt;
        return std::move(out_);
    }

private:
    std::uint32_t bits(std::uint32_t count) {
        for (; heldCount_ < count; heldCount_ += 8) {
            failed_ = failed_ || rest_.empty();
            if (failed_) return 0;
            held_ |= std::uint32_t{static_cast<std::uint8_t>(rest_.front())} << heldCount_;
            rest_.remove_prefix(1);
        }
        const std::uint32_t taken = held_ & ((1U << count) - 1);
        held_ >>= count;
        heldCount_ -= count;
        return taken;
    }

    std::uint32_t symbolOf(const HuffmanCode& code) {
        std::uint32_t rank = 0;
        std::uint32_t shorter = 0;
        for (std::size_t length = 1; length <= longestHuffmanCode; ++length) {
            rank = rank << 1 | bits(1);
            if (rank < code.counts[length]) return code.symbols[shorter + rank];
            rank -= code.counts[length];
            shorter += code.counts[length];
        }
        failed_ = true;
        return 0;
    }

    void put(char byte) {
        failed_ = failed_ || written_ == out_.size();
        if (!failed_) out_[written_++] = byte;
    }

    void storedBlock() {
        held_ = heldCount_ = 0;
        std::uint32_t size = bits(16);
        if ((size ^ bits(16)) != 0xFFFF) failed_ = true;
        for (; size > 0 && !failed_; --size) put(static_cast<char>(bits(8)));
    }

    void fixedBlock() {
        std::array<std::uint8_t, literalSymbols + distanceSymbols> lengths{};
        for (std::size_t i = 0; i < lengths.size(); ++i)
            lengths[i] = i >= literalSymbols ? 5 : i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
        codedBlock(lengths, literalSymbols);
    }

    void dynamicBlock() {
        constexpr std::array<std::uint8_t, 19> order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
        const std::size_t literals = 257 + bits(5);
        const std::size_t all = literals + 1 + bits(5);
        std::array<std::uint8_t, order.size()> lengthLengths{};
        for (const std::uint8_t symbol : std::span(order).first(4 + bits(4)))
            lengthLengths[symbol] = static_cast<std::uint8_t>(bits(3));
        const HuffmanCode code(lengthLengths);
        std::array<std::uint8_t, literalSymbols + distanceSymbols> lengths{};
        for (std::size_t at = 0; at < all;) {
            const std::uint32_t symbol = symbolOf(code);
            const std::size_t repeats = symbol < 16 ? 1 : symbol < 18 ? 3 + bits(symbol - 14) : 11 + bits(7);
            failed_ = failed_ || repeats > all - at || (symbol == 16 && at == 0);
            if (failed_) return;
            std::fill_n(&lengths[at], repeats, symbol < 16 ? symbol : symbol == 16 ? lengths[at - 1] : 0);
            at += repeats;
        }
        codedBlock(std::span(lengths).first(all), literals);
    }

    /// Lengths and distances are both in groups of symbols, each group with one more extra bit than the last.
    std::size_t ranged(std::uint32_t symbol, std::uint32_t group) {
        if (symbol < 2 * group) return symbol;
        const std::uint32_t extra = symbol / group - 1;
        return ((group + symbol % group) << extra) + bits(extra);
    }

    void codedBlock(std::span<const std::uint8_t> lengths, std::size_t literals) {
        constexpr std::uint32_t endOfBlock = 256, longestCopy = 285, farthestCopy = 29;
        const HuffmanCode literalCode(lengths.first(literals));
        const HuffmanCode distanceCode(lengths.subspan(literals));
        for (std::uint32_t symbol = 0; !failed_ && (symbol = symbolOf(literalCode)) != endOfBlock;) {
            if (symbol < endOfBlock) {
                put(static_cast<char>(symbol));
                continue;
            }
            std::size_t length = symbol == longestCopy ? 258 : 3 + ranged(symbol - endOfBlock - 1, 4);
            const std::uint32_t far = symbolOf(distanceCode);
            const std::size_t distance = 1 + ranged(far, 2);
            if (symbol > longestCopy || far > farthestCopy || distance > written_) failed_ = true;
            for (; length > 0 && !failed_; --length) put(out_[written_ - distance]);
        }
    }

    std::string_view rest_;
    std::uint32_t held_ = 0;
    std::uint32_t heldCount_ = 0;
    std::string out_;
    std::size_t written_ = 0;
    bool failed_ = false;
};

} // namespace

std::optional<std::string> inflate(std::string_view deflated, std::size_t size) {
    if (size / greatestDeflation > deflated.size()) return std::nullopt;
    return Inflater(deflated, size).run();
}

} // namespace troupe::world::pack
