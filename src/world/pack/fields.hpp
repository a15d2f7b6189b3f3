#pragma once

#include "base/bytes.hpp"
#include "base/result.hpp"
#include "base/time.hpp"
#include "stage/art.hpp"

#include <memory>

namespace troupe::world::pack {

template <bool Writing>
class PixelCoder;

constexpr int highestTolerance = 32;
constexpr std::int64_t longestPictureSide = 16384;

/// How a section's pictures are stored.
struct PixelCoding {
    /// Plain bytes are much larger, and quicker.
    bool plain = false;
    /// How far a colour channel may be from its value.
    int tolerance = 0;
};

/// The memory that reading may still take.
struct Allowance {
    std::uint64_t bytes = 0;
    bool spent = false;

    [[nodiscard]] bool take(std::uint64_t count, std::uint64_t size = 1) {
        spent = spent || count > bytes / size;
        if (!spent) bytes -= count * size;
        return !spent;
    }
};

/// Writes or reads the contents of a section. Each kind lists its fields once, in a `describe`, with what must hold
/// of them. After a fault a reader gives the least values and empty lists, so a caller checks once, at the end.
class Fields {
public:
    explicit Fields(PixelCoding coding);
    Fields(std::string_view contents, Allowance& allowance);
    ~Fields();

    [[nodiscard]] bool reading() const { return allowance_ != nullptr; }
    [[nodiscard]] bool failed() const { return in_.failed(); }
    /// For a field that a later release added at the end of a section.
    [[nodiscard]] bool hasMore() const { return !reading() || in_.remaining() > 0; }
    void require(bool truth);
    /// For a reader: takes from the allowance for memory that the fields do not count themselves.
    [[nodiscard]] bool afford(std::uint64_t count, std::uint64_t size) { return allowance_->take(count, size); }
    /// What was written.
    [[nodiscard]] std::string finish();

    template <typename Integer>
    void whole(Integer& value, std::int64_t least, std::int64_t most) {
        const std::int64_t coded = wholeNumber(static_cast<std::int64_t>(value), least, most);
        if (reading()) value = static_cast<Integer>(coded);
    }
    void index(std::uint32_t& value, std::size_t count) { whole(value, 0, static_cast<std::int64_t>(count) - 1); }
    void flag(bool& value) { whole(value, 0, 1); }
    void time(Millis& value);
    void wide(std::uint64_t& value);
    void real(double& value, double least, double most);
    void floats(std::span<float> values);
    void text(std::string& value);
    void bytes(std::string& value);

    void image(stage::Image& image);
    void picture(stage::Picture& picture);

    /// `each` must write or read at least one field.
    template <typename Item, typename Each>
    void list(std::vector<Item>& items, Each each, std::size_t least = 0) {
        const std::size_t count = length(items.size(), sizeof(Item));
        require(count >= least);
        if (reading()) items.resize(count);
        for (Item& item : items) each(item);
    }
    void texts(std::vector<std::string>& items);

    template <typename Map, typename Each>
    void byName(Map& map, Each each) {
        constexpr std::size_t nodeSize = 32;
        std::size_t count = length(map.size(), sizeof(typename Map::value_type) + nodeSize);
        for (auto next = map.begin(); count > 0; --count) {
            std::string name = reading() ? "" : next->first;
            text(name);
            each(reading() ? map[name] : next++->second);
        }
    }

    template <typename Item, typename Each>
    void optional(std::optional<Item>& item, Each each) {
        bool present = item.has_value();
        flag(present);
        if (present) each(item ? *item : item.emplace());
    }

    /// The count of a list whose items each take that much memory.
    [[nodiscard]] std::size_t length(std::size_t count, std::size_t itemSize);

private:
    std::int64_t wholeNumber(std::int64_t value, std::int64_t least, std::int64_t most);

    PixelCoding coding_;
    Allowance* allowance_ = nullptr;
    ByteReader in_{""};
    ByteReader pixelsIn_{""};
    ByteWriter out_;
    std::string pixelsOut_;
    std::unique_ptr<PixelCoder<true>> encoder_;
    std::unique_ptr<PixelCoder<false>> decoder_;
};

template <typename Item>
[[nodiscard]] std::string encodeSection(const Item& item, PixelCoding coding = {}) {
    Fields fields(coding);
    // A writer only looks.
    describe(fields, const_cast<Item&>(item));
    return fields.finish();
}

/// `item` must be new.
template <typename Item>
[[nodiscard]] bool decodeSection(std::string_view contents, Item& item, Allowance& allowance) {
    Fields fields(contents, allowance);
    describe(fields, item);
    return !fields.failed();
}

} // namespace troupe::world::pack
