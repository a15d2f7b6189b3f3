#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {

/// Appends little-endian numbers and LEB128 varints to a string.
struct ByteWriter {
    std::string bytes;

    void fixed(std::uint64_t number, int size) {
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
    }
    void varint(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
        bytes += static_cast<char>(number);
    }
    void zigzag(std::int64_t number) { varint(static_cast<std::uint64_t>(number) << 1 ^ (number >> 63)); }
    void text(std::string_view text) {
        varint(text.size());
        bytes += text;
    }
};

/// Reads what `ByteWriter` writes. Past the end it gives zeroes and remembers, so a caller checks once.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }
    void fail() {
        failed_ = true;
        rest_ = {};
    }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            fail();
            return {};
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    std::uint64_t fixed(int size) {
        std::uint64_t number = 0;
        int shift = -8;
        for (const char byte : take(size)) number |= std::uint64_t{static_cast<unsigned char>(byte)} << (shift += 8);
        return number;
    }
    std::uint64_t varint() {
        std::uint64_t number = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed(1);
            number |= (byte & 0x7F) << shift;
            if (byte < 0x80) return number;
        }
        fail();
        return 0;
    }
    std::int64_t zigzag() {
        const std::uint64_t number = varint();
        return static_cast<std::int64_t>(number >> 1 ^ (0 - (number & 1)));
    }
    std::string_view text() { return take(varint()); }

private:
    std::string_view rest_;
    bool failed_ = false;
};

} // namespace troupe
