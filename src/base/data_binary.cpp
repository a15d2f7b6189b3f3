#include "base/data.hpp"
#include "base/hash.hpp"
#include "base/utf8.hpp"

namespace troupe {

namespace {

/// Stored in files, so the numbers never change.
enum DataTag : std::uint8_t { NullTag, FalseTag, TrueTag, IntegerTag, NumberTag, TextTag, ListTag, RecordTag };

/// Far deeper than anything we write, and shallow enough for any stack.
constexpr int deepestData = 64;

void encodeInto(ByteWriter& out, const Data& data) {
    if (data.isInteger()) {
        out.fixed(IntegerTag, 1);
        out.zigzag(data.integer());
    } else if (data.isNumber()) {
        out.fixed(NumberTag, 1);
        out.fixed(bitCast<std::uint64_t>(data.number()), 8);
    } else if (data.isText()) {
        out.fixed(TextTag, 1);
        out.text(data.text());
    } else if (data.isList()) {
        out.fixed(ListTag, 1);
        out.varint(data.items().size());
        for (const Data& item : data.items()) encodeInto(out, item);
    } else if (data.isRecord()) {
        out.fixed(RecordTag, 1);
        out.varint(data.members().size());
        for (const Data::Member& member : data.members()) {
            out.text(member.key);
            encodeInto(out, member.value);
        }
    } else {
        out.fixed(data.isNull() ? NullTag : data.boolean() ? TrueTag : FalseTag, 1);
    }
}

std::string_view decodeUtf8(ByteReader& in) {
    const std::string_view text = in.text();
    if (findBadUtf8(text) != std::string_view::npos) in.fail();
    return text;
}

Data decodeFrom(ByteReader& in, int depth) {
    if (depth > deepestData) in.fail();
    switch (in.fixed(1)) {
    case NullTag: return {};
    case FalseTag: return false;
    case TrueTag: return true;
    case IntegerTag: return in.zigzag();
    case NumberTag: return bitCast<double>(in.fixed(8));
    case TextTag: return decodeUtf8(in);
    case ListTag: {
        Data::List items;
        for (std::uint64_t left = in.varint(); left > 0 && !in.failed(); --left)
            items.push_back(decodeFrom(in, depth + 1));
        return items;
    }
    case RecordTag: {
        Data::Record members;
        for (std::uint64_t left = in.varint(); left > 0 && !in.failed(); --left)
            members.push_back({std::string(decodeUtf8(in)), decodeFrom(in, depth + 1)});
        return members;
    }
    default: in.fail(); return {};
    }
}

} // namespace

std::string encode(const Data& data) {
    ByteWriter out;
    encodeInto(out, data);
    return std::move(out.bytes);
}

std::optional<Data> decode(std::string_view bytes) {
    ByteReader in(bytes);
    Data data = decodeFrom(in, 0);
    if (in.failed() || in.remaining() > 0) return std::nullopt;
    return data;
}

} // namespace troupe
