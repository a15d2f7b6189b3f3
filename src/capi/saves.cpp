#include "base/crc.hpp"
#include "base/hash.hpp"
#include "capi/handles.hpp"

// Saves, snapshots and reloading.
namespace troupe::capi {

namespace {

// The runtime trusts a snapshot, so one that leaves the library says what it is for and carries a checksum.
constexpr std::string_view snapshotMagic = "TROUPESN";
constexpr int identityBytes = 8, snapshotChecksumBytes = 4;

std::uint64_t snapshotIdentity(const Loaded& loaded) {
    return hashBytes(troupe_version(), loaded.identity);
}

std::string sealSnapshot(const WorldBody& body) {
    ByteWriter out{std::string(snapshotMagic)};
    out.fixed(snapshotIdentity(*body.loaded), identityBytes);
    out.text(body.world->snapshot());
    out.fixed(crc32Of(out.bytes), snapshotChecksumBytes);
    return std::move(out.bytes);
}

Result<std::string_view> openSnapshot(const Loaded& loaded, std::string_view bytes) {
    ByteReader in(bytes);
    if (in.take(snapshotMagic.size()) != snapshotMagic) return failure("", "this is not a Troupe snapshot");
    const std::uint64_t identity = in.fixed(identityBytes);
    const std::string_view state = in.text();
    const std::uint64_t checksum = in.fixed(snapshotChecksumBytes);
    if (in.failed() || in.remaining() > 0 || checksum != crc32Of(bytes.substr(0, bytes.size() - snapshotChecksumBytes)))
        return failure("", "this snapshot is damaged");
    if (identity != snapshotIdentity(loaded))
        return failure("", "this snapshot is of another story, or from another release", "use a save for that");
    return state;
}

template <typename Make>
TroupeStatus giveBytes(TroupeWorld* world, std::string WorldBody::*kept, const void** bytes, size_t* length,
                       Make make) {
    clear(bytes, length);
    return reading(world, [&](WorldBody& body) -> TroupeStatus {
        if (!body.needs(bytes, "bytes") || !body.needs(length, "length")) return TROUPE_BAD_ARGUMENT;
        if (kept != &WorldBody::persistent && !body.started) {
            body.broken = true;
            body.startIfNew();
            body.broken = false;
        }
        body.*kept = make(body);
        *bytes = (body.*kept).data();
        *length = (body.*kept).size();
        return TROUPE_OK;
    });
}

/// Nothing of a world that ran out of memory can be trusted, so it is replaced.
void renewIfBroken(WorldBody& body) {
    if (body.broken) body.world = std::make_unique<world::World>(*body.loaded->story, body.settings);
}

/// What the host has not polled belongs to the past that it has left.
TroupeStatus arriveAfterLoad(WorldBody& body, const std::vector<std::string>& notes) {
    body.broken = true;
    body.events = {{body.world->now(), "loaded", Data::Record{{"notes", Data::List(notes.begin(), notes.end())}}}};
    body.polled = 0;
    body.started = body.running = body.unsettled = true;
    body.timeCarried = 0;
    body.state = body.world->ended() ? TROUPE_ENDED : TROUPE_RUNNING;
    body.broken = false;
    return TROUPE_OK;
}

} // namespace
} // namespace troupe::capi

using namespace troupe;
using namespace troupe::capi;

TroupeStatus troupe_save(TroupeWorld* world, const void** bytes, size_t* length) {
    return giveBytes(world, &WorldBody::save, bytes, length, [](WorldBody& body) { return body.world->save(); });
}

TroupeStatus troupe_snapshot(TroupeWorld* world, const void** bytes, size_t* length) {
    return giveBytes(world, &WorldBody::snapshot, bytes, length, sealSnapshot);
}

TroupeStatus troupe_save_persistent(TroupeWorld* world, const void** bytes, size_t* length) {
    return giveBytes(world, &WorldBody::persistent, bytes, length,
                     [](WorldBody& body) { return body.world->persistent(); });
}

TroupeStatus troupe_load(TroupeWorld* world, const void* bytes, size_t length) {
    return with<WorldBody>(world, [&](WorldBody& body) -> TroupeStatus {
        std::string_view save;
        if (!body.takeBytes(bytes, length, save)) return TROUPE_BAD_ARGUMENT;
        renewIfBroken(body);
        const bool wasBroken = std::exchange(body.broken, true);
        const Result<world::LoadReport> report = body.world->load(save, "");
        body.broken = wasBroken;
        return report ? arriveAfterLoad(body, report->notes) : body.fail(TROUPE_BAD_SAVE, report.error());
    });
}

TroupeStatus troupe_restore(TroupeWorld* world, const void* bytes, size_t length) {
    return with<WorldBody>(world, [&](WorldBody& body) -> TroupeStatus {
        std::string_view sealed;
        if (!body.takeBytes(bytes, length, sealed)) return TROUPE_BAD_ARGUMENT;
        const Result<std::string_view> state = openSnapshot(*body.loaded, sealed);
        if (!state) return body.fail(TROUPE_BAD_SAVE, state.error());
        renewIfBroken(body);
        body.broken = true;
        body.world->restore(*state);
        announceAgain(body.world->systems(), body.settings.takeover);
        return arriveAfterLoad(body, {});
    });
}

TroupeStatus troupe_load_persistent(TroupeWorld* world, const void* bytes, size_t length) {
    return changing(world, [&](WorldBody& body) -> TroupeStatus {
        std::string_view kept;
        if (!body.takeBytes(bytes, length, kept)) return TROUPE_BAD_ARGUMENT;
        const Status loaded = body.world->setPersistent(kept);
        return loaded ? TROUPE_OK : body.fail(TROUPE_BAD_SAVE, loaded.error());
    });
}

TroupeStatus troupe_reload(TroupeWorld* world, const TroupeStory* story) {
    return changing(world, [&](WorldBody& body) -> TroupeStatus {
        std::shared_ptr<const Loaded> edited = takeStory(body, story);
        if (!edited) return TROUPE_BAD_HANDLE;
        body.startIfNew();
        auto moved = std::make_unique<world::World>(*edited->story, body.settings);
        moved->systems().talk.preferences = body.world->systems().talk.preferences;
        const Result<world::LoadReport> report = moved->load(body.world->save(), "");
        if (!report)
            return body.fail(
                TROUPE_BAD_SAVE,
                failure("", "the edited story has lost your place: " + report.error().message, report.error().hint));
        body.world = std::move(moved);
        // These know the old story's art and sounds by their addresses.
        body.drawing.reset();
        body.lips.reset();
        body.loaded = std::move(edited);
        return arriveAfterLoad(body, report->notes);
    });
}
