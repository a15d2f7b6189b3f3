// The rig's one list of state.
#include "base/hash.hpp"
#include "rig/rig.hpp"
#include "script/archive.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::rig {
namespace {

using script::Archive;

constexpr std::int64_t farthestFine = std::int64_t{stage::farthestCoordinate} * finePerMillimetre;

class RigStateList {
public:
    RigStateList(Rig& rig, Archive& archive)
        : rig_(rig), staging_(rig.stage.staging), state_(rig.state), ar_(archive) {}

    void all() {
        if (ar_.reading()) state_ = {};
        // A story that does without the rig keeps its hash.
        if (!rig_.awake() && !ar_.reading() && ar_.purpose() != Archive::Purpose::Snapshot) return;
        bool awake = rig_.awake();
        ar_.field("awake", awake);
        if (ar_.reading()) state_.woken = awake && !rig_.rigging.used;
        if (!rig_.awake()) return;
        state_.bodies.resize(staging_.characters.size());
        if (!isMerge()) {
            ar_.instant("frameDue", state_.frameDue);
            ar_.instant("stirredAt", state_.stirredAt);
        }
        ar_.perThing("bodies", staging_.characters,
                     [&](std::size_t i) { body(state_.bodies[i], rig_.rigging.characters[i].build); });
        ar_.list("holds", state_.holds, [&](Hold& each) { hold(each); });
        ar_.list("flights", state_.flights, [&](Flight& each) { flight(each); });
        ar_.list("turns", state_.turns, [&](PropTurn& turn) {
            thing("prop", turn.prop, staging_.props);
            ar_.field("facing", turn.facing, 0, 4095);
        });
        if (ar_.reading()) mend();
    }

private:
    [[nodiscard]] bool isMerge() const { return ar_.purpose() == Archive::Purpose::Merge; }

    template <typename Id>
    void thing(std::string_view name, Id& id, const std::vector<script::ThingId>& things) {
        script::ThingId named = id ? things[id.index] : script::ThingId{};
        ar_.field(name, named);
        if (ar_.reading()) id = staging_.idIn<Id>(things, named);
    }

    void three(std::string_view name, Long3& value, std::int64_t most) {
        ar_.group(name, [&] {
            ar_.field("x", value[0], -most, most);
            ar_.field("y", value[1], -most, most);
            ar_.field("z", value[2], -most, most);
        });
    }

    void span(std::string_view name, Millis& length) {
        ar_.field(name, length);
        if (!ar_.require(length >= Millis{0} && length <= endOfTime, "a fade is out of range")) length = {};
    }

    void playback(stage::Playback& play) {
        ar_.field("clip", play.pose);
        ar_.field("waiter", play.waiter);
        if (isMerge()) return;
        ar_.instant("since", play.since);
        ar_.instant("until", play.until);
        ar_.field("firstRate", play.firstRate);
        ar_.field("lastRate", play.lastRate);
    }

    void stance(Stance& drawn) {
        three("at", drawn.at, farthestFine);
        ar_.field("facing", drawn.facing, 0, 4095);
        ar_.field("height", drawn.height);
        if (!ar_.require(drawn.height >= 1e-4 && drawn.height <= 1e12, "a body has no height")) drawn.height = 1;
        ar_.field("walking", drawn.walking);
        ar_.field("walked", drawn.walked);
        ar_.field("headTurn", drawn.headTurn, -2048, 2048);
        ar_.field("headNod", drawn.headNod, -2048, 2048);
        ar_.instant("speaksUntil", drawn.speaksUntil);
    }

    /// Each key is one number. What was kept of a model that has since been changed is let go.
    void kept(std::vector<Key>& keys, const Build& build) {
        std::vector<std::uint64_t> words(keys.size());
        std::transform(keys.begin(), keys.end(), words.begin(), bitCast<std::uint64_t, Key>);
        ar_.list("kept", words);
        if (words.empty()) return;
        std::uint64_t own = 0;
        for (const Key& key : build.armature.rest) own = combine(own, bitCast<std::uint64_t>(key));
        std::uint64_t skeleton = own;
        ar_.field("skeleton", skeleton);
        if (!ar_.reading() || skeleton != own || words.size() != build.armature.rest.size()) return;
        keys.resize(words.size());
        std::transform(words.begin(), words.end(), keys.begin(), bitCast<Key, std::uint64_t>);
        for (std::size_t slot = TurnTrack; slot < keys.size(); slot += tracksPerPart) {
            for (std::int16_t& element : keys[slot])
                if (!ar_.require(std::abs(element) <= one, "a turn is too long")) element = 0;
        }
    }

    /// As on the stage, two paths through a story are not kept apart by how far a clip has got.
    void body(Body& own, const Build* build) {
        if (!isMerge()) animation(own, build);
        ar_.field("watches", own.watches);
        ar_.optional("watchesPoint", own.watchesPoint, [&](stage::Point& point) {
            Long3 at{point.x, point.y, point.z};
            three("at", at, stage::farthestCoordinate);
            point = {at[0], at[1], at[2]};
        });
    }

    void animation(Body& own, const Build* build) {
        ar_.optional("drawn", own.drawn, [&](Stance& drawn) { stance(drawn); });
        ar_.field("jumped", own.jumped);
        ar_.list("layers", own.layers, [&](Layer& layer) {
            playback(layer.play);
            ar_.choice("cause", layer.cause, {"story", "engine", "halted"});
            span("fade", layer.fade);
            ar_.field("covered", layer.covered, 0, INT64_MAX / 2);
        });
        ar_.list("overlays", own.overlays, [&](Overlay& overlay) {
            playback(overlay.play);
            ar_.field("joint", overlay.joint);
            span("fade", overlay.fade);
            ar_.instant("ends", overlay.ends);
        });
        if (build != nullptr) kept(own.kept, *build);
        ar_.optional("nextFade", own.nextFade, [&](Millis& fade) { span("length", fade); });
        ar_.field("lift", own.lift, 0, one);
        ar_.instant("liftedAt", own.liftedAt);
    }

    void hold(Hold& held) {
        thing("prop", held.prop, staging_.props);
        thing("holder", held.holder, staging_.characters);
        three("closedGrip", held.closedGrip, INT32_MAX);
        ar_.field("turn", held.turn, 0, 4095);
        if (isMerge()) return;
        ar_.instant("since", held.since);
        three("grip", held.grip, INT32_MAX);
    }

    void flight(Flight& flying) {
        thing("prop", flying.prop, staging_.props);
        ar_.instant("since", flying.since);
        three("at", flying.at, farthestFine);
        three("velocity", flying.velocity, farthestFine);
        ar_.field("level", flying.level, -stage::farthestCoordinate, stage::farthestCoordinate);
        thing("thrower", flying.thrower, staging_.characters);
        ar_.instant("sparesUntil", flying.sparesUntil);
        ar_.list("contacts", flying.contacts, [&](ActorId& who) { thing("character", who, staging_.characters); });
    }

    /// Forgets what an edited story no longer has, and a second claim on any prop or hand.
    void mend() {
        std::set<PropId> props;
        std::set<ActorId> hands;
        std::erase_if(state_.holds, [&](const Hold& held) {
            return !held.prop || !held.holder || !props.insert(held.prop).second || !hands.insert(held.holder).second;
        });
        std::erase_if(state_.flights,
                      [&](const Flight& flying) { return !flying.prop || !props.insert(flying.prop).second; });
        std::erase_if(state_.turns, [](const PropTurn& turn) { return !turn.prop; });
    }

    Rig& rig_;
    const stage::Staging& staging_;
    RigState& state_;
    Archive& ar_;
};

} // namespace

void Rig::describe(Archive& archive) {
    // The rig holds no script values.
    if (archive.purpose() != Archive::Purpose::Mark) RigStateList(*this, archive).all();
}

} // namespace troupe::rig
