#include "world/pack/fields.hpp"

#include "base/hash.hpp"
#include "base/utf8.hpp"
#include "world/pack/pixel_coder.hpp"

namespace troupe::world::pack {

namespace {

constexpr double farthestFoot = 1e10;

} // namespace

Fields::Fields(PixelCoding coding) : coding_(coding) {}

Fields::Fields(std::string_view contents, Allowance& allowance) : allowance_(&allowance) {
    ByteReader parts(contents);
    in_ = ByteReader(parts.text());
    if (parts.remaining() > 0) {
        const auto coding = static_cast<int>(parts.fixed(1));
        coding_ = {coding == 0, coding - 1};
        pixelsIn_ = ByteReader(parts.take(parts.remaining()));
    }
    require(!parts.failed() && coding_.tolerance <= highestTolerance);
}

Fields::~Fields() = default;

void Fields::require(bool truth) {
    if (!truth && reading()) in_.fail();
}

std::string Fields::finish() {
    if (encoder_) pixelsOut_ = encoder_->bits.finish();
    ByteWriter all;
    all.text(out_.bytes);
    if (!pixelsOut_.empty()) all.fixed(coding_.plain ? 0 : 1 + coding_.tolerance, 1);
    return std::move(all.bytes += pixelsOut_);
}

std::int64_t Fields::wholeNumber(std::int64_t value, std::int64_t least, std::int64_t most) {
    if (!reading()) {
        out_.zigzag(value);
        return value;
    }
    value = in_.zigzag();
    require(value >= least && value <= most);
    return failed() ? least : value;
}

void Fields::time(Millis& value) {
    const Millis coded{wholeNumber(value.count(), 0, endOfTime.count())};
    if (reading()) value = coded;
}

void Fields::wide(std::uint64_t& value) {
    if (reading())
        value = in_.fixed(8);
    else
        out_.fixed(value, 8);
}

void Fields::real(double& value, double least, double most) {
    auto bits = bitCast<std::uint64_t>(value);
    wide(bits);
    if (!reading()) return;
    value = bitCast<double>(bits);
    require(value >= least && value <= most);
    if (failed()) value = least;
}

void Fields::floats(std::span<float> values) {
    for (float& value : values) {
        if (reading())
            value = bitCast<float>(static_cast<std::uint32_t>(in_.fixed(4)));
        else
            out_.fixed(bitCast<std::uint32_t>(value), 4);
    }
}

void Fields::text(std::string& value) {
    if (!reading()) return out_.text(mendUtf8(value));
    bytes(value);
    require(findBadUtf8(value) == std::string_view::npos);
}

void Fields::bytes(std::string& value) {
    if (reading())
        value = in_.text();
    else
        out_.text(value);
}

void Fields::texts(std::vector<std::string>& items) {
    list(items, [&](std::string& item) { text(item); });
}

std::size_t Fields::length(std::size_t count, std::size_t itemSize) {
    if (!reading()) {
        out_.varint(count);
        return count;
    }
    const std::uint64_t stated = in_.varint();
    require(stated <= in_.remaining() && allowance_->take(stated, itemSize));
    return failed() ? 0 : static_cast<std::size_t>(stated);
}

void Fields::image(stage::Image& image) {
    whole(image.width, 0, longestPictureSide);
    whole(image.height, 0, longestPictureSide);
    const std::size_t count = static_cast<std::size_t>(image.width) * image.height;
    const std::size_t size = count * sizeof(stage::Colour);
    require((image.width == 0) == (image.height == 0));
    if (!reading()) {
        if (count == 0) return;
        if (coding_.plain) return void(pixelsOut_.append(reinterpret_cast<const char*>(image.pixels.data()), size));
        if (!encoder_) encoder_ = std::make_unique<PixelCoder<true>>(coding_.tolerance);
        return encoder_->code(image.pixels.data(), image.width, image.height);
    }

    require(allowance_->take(size) && (!coding_.plain || size <= pixelsIn_.remaining()));
    if (failed()) image = {};
    if (failed() || count == 0) return;
    image.pixels.resize(count);
    if (coding_.plain) return void(pixelsIn_.take(size).copy(reinterpret_cast<char*>(image.pixels.data()), size));
    if (!decoder_) {
        require(allowance_->take(sizeof *decoder_));
        decoder_ = std::make_unique<PixelCoder<false>>(coding_.tolerance,
                                                       BitCoder<false>(pixelsIn_.take(pixelsIn_.remaining())));
    }
    decoder_->code(image.pixels.data(), image.width, image.height);
    require(!decoder_->bits.ranOut());
}

void Fields::picture(stage::Picture& picture) {
    stage::Image flat = stage::Image::blank(picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y)
        for (const stage::Picture::Run& run : picture.runsOf(y))
            std::copy_n(&picture.pixels[run.firstPixel], run.length, &flat.at(run.x, y));
    real(picture.footX, -farthestFoot, farthestFoot);
    real(picture.footY, -farthestFoot, farthestFoot);
    image(flat);
    if (!reading() || failed()) return;
    picture = stage::makePicture(flat, picture.footX, picture.footY);
    require(allowance_->take(picture.runs.size() + picture.rows.size(), sizeof(stage::Picture::Run)));
}

} // namespace troupe::world::pack
