#include "capi/handles.hpp"

#include <algorithm>
#include <map>

namespace troupe::capi {

namespace {

/// The lip sync of a pack's voices. The runtime decodes no sound, so it hears only silence.
class PackLips final : public Kept, public screenplay::Recordings {
public:
    explicit PackLips(const world::Pack& pack) : pack_(pack) {}

    screenplay::SoundFormat format(const std::string&) override { return {}; }
    void read(const std::string&, std::int64_t, std::span<screenplay::StereoFrame> out) override {
        std::fill(out.begin(), out.end(), screenplay::StereoFrame{});
    }
    const screenplay::MouthTrack& mouths(const std::string& file, std::string_view, std::string_view) override {
        auto known = tracks_.find(file);
        if (known == tracks_.end())
            known = tracks_.emplace(file, pack_.lips(file).value_or(world::PackedLips{}).mouths).first;
        return known->second;
    }

private:
    const world::Pack& pack_;
    std::map<std::string, screenplay::MouthTrack> tracks_;
};

} // namespace

screenplay::Recordings* lipsOf(WorldBody& body) {
    if (!body.loaded->pack) return nullptr;
    if (!body.lips) body.lips = std::make_unique<PackLips>(*body.loaded->pack);
    return static_cast<PackLips*>(body.lips.get());
}

} // namespace troupe::capi
