#include "rig/holding.hpp"

#include "rig/drawn.hpp"
#include "stage/places.hpp"

#include <algorithm>

namespace troupe::rig {
namespace {

/// How long a prop that was out of reach takes to come to the hand.
constexpr Millis closingTime{150};
/// Long enough for the arm's follow-through.
constexpr Millis throwerSpared{400};

/// Through the wide sum of `applyLong`, for a vector that need not fit 16 bits.
Long3 turnedBy(const Matrix& matrix, Long3 vector) {
    Long3 result{};
    for (std::size_t row = 0; row < 3; ++row) {
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < 3; ++i) sum += std::int64_t{matrix[row][i]} * vector[i];
        result[row] = static_cast<std::int32_t>(sum >> fractionBits);
    }
    return result;
}

std::int16_t wrapped(int angle) {
    return static_cast<std::int16_t>(angle & 4095);
}

stage::Vector handOf(const Rig& rig, ActorId who, const Sighting& shown) {
    const Fitting& fitting = rig.fittingOf(who);
    if (fitting.hand) return placeOf(shown.pose->parts[*fitting.hand].joint);
    const stage::Vector inFront = stage::Vector{0, 0.55, fitting.girth + 0.05} * shown.stance.height;
    const stage::Vector local = fitting.handAt ? *fitting.handAt * rig.stage.traitsOf(who).scale : inFront;
    return placeOf(shown.stance.at) + placeOf(turnedBy(shown.bearing(), fineOf(local)));
}

stage::Vector halfSizeOf(const Rig& rig, PropId prop) {
    return toVector(rig.stage.staging.scenery.props[prop.index].size) * 0.5;
}

std::int16_t restingFacingOf(const Rig& rig, PropId prop) {
    for (const PropTurn& turn : rig.state.turns)
        if (turn.prop == prop) return turn.facing;
    return 0;
}

bool follows(const Rig& rig, const Hold& hold) {
    return rig.drawnAt() > hold.since;
}

Bearings inHand(const Rig& rig, const Hold& hold, const Sighting& shown) {
    const std::int64_t closed = std::clamp(rig.drawnAt() - hold.since, Millis{0}, closingTime).count();
    Long3 grip{};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::int64_t gap = std::int64_t{hold.closedGrip[i]} - hold.grip[i];
        grip[i] = static_cast<std::int32_t>(hold.grip[i] + gap * closed / closingTime.count());
    }
    stage::Vector base = handOf(rig, hold.holder, shown) + placeOf(turnedBy(shown.bearing(), grip));
    base.y = std::max(base.y - halfSizeOf(rig, hold.prop).y, placeOf(shown.stance.at).y);
    return {base, wrapped(shown.stance.facing + hold.turn), closed < closingTime.count()};
}

/// Brings the hand to the surface of the rounded shape within the prop's box, unless it is inside that already.
stage::Vector withGapClosed(stage::Vector fromHand, stage::Vector half, std::int16_t facing) {
    const stage::Vector own = fromBodyFrame(fromHand, -1.0 * facing / anglePerStep);
    const double radii =
        stage::lengthOf({own.x / std::max(1.0, half.x), own.y / std::max(1.0, half.y), own.z / std::max(1.0, half.z)});
    return radii > 1 ? fromHand * (1 / radii) : fromHand;
}

/// Call it before a hold begins or ends, so that the arm goes on from where it was drawn.
void noteLift(Rig& rig, ActorId who) {
    rig.body(who).lift = liftOf(rig, who, rig.drawnAt());
    rig.body(who).liftedAt = rig.runtime.now();
}

/// Leaves the prop where it is, neither held nor flying.
Bearings freeProp(Rig& rig, PropId prop) {
    std::optional<stage::Spot> spot = rig.stage.spotOf(prop);
    const Bearings where = bearingsOf(rig, prop, spot ? toVector(spot->at) : stage::Vector{});
    if (const Hold* hold = holdOn(rig, prop)) {
        noteLift(rig, hold->holder);
        std::erase_if(rig.state.turns, [&](const PropTurn& turn) { return turn.prop == prop; });
        rig.state.turns.push_back({prop, where.facing});
        std::erase_if(rig.state.holds, [&](const Hold& other) { return other.prop == prop; });
        if (spot) spot->at = toPoint(where.at);
        moveProp(rig.stage, prop, spot);
    }
    std::erase_if(rig.state.flights, [&](const Flight& flight) { return flight.prop == prop; });
    return where;
}

} // namespace

const Hold* holdOf(const Rig& rig, ActorId holder) {
    for (const Hold& hold : rig.state.holds)
        if (hold.holder == holder) return &hold;
    return nullptr;
}

const Hold* holdOn(const Rig& rig, PropId prop) {
    for (const Hold& hold : rig.state.holds)
        if (hold.prop == prop) return &hold;
    return nullptr;
}

bool isFlying(const Rig& rig, PropId prop) {
    return std::any_of(rig.state.flights.begin(), rig.state.flights.end(),
                       [&](const Flight& flight) { return flight.prop == prop; });
}

void grab(Rig& rig, ActorId who, PropId prop) {
    rig.wake();
    rig.catchUp();
    if (const Hold* hold = holdOf(rig, who); hold != nullptr && hold->prop == prop) return;
    letGo(rig, who, std::nullopt);
    const bool onStage = rig.stage.spotOf(prop).has_value();
    const Bearings where = freeProp(rig, prop);
    const Sighting shown = asNowShown(rig, who);
    const stage::Vector hand = handOf(rig, who, shown);
    const stage::Vector half = halfSizeOf(rig, prop);
    // What was off the set appears lying on the hand.
    const stage::Vector base = onStage ? where.at : hand;
    // The stage looks in other sets only for props that have been moved.
    moveProp(rig.stage, prop, stage::Spot{rig.stage.actor(who).spot.set, toPoint(base)});
    const stage::Vector fromHand = base + stage::Vector{0, half.y, 0} - hand;
    const Matrix intoBody = transposed(shown.bearing());
    noteLift(rig, who);
    rig.state.holds.push_back({prop, who, rig.runtime.now(), turnedBy(intoBody, fineOf(fromHand)),
                               turnedBy(intoBody, fineOf(withGapClosed(fromHand, half, where.facing))),
                               wrapped(where.facing - shown.stance.facing)});
    rig.stirred();
}

bool letGo(Rig& rig, ActorId who, std::optional<stage::Vector> velocity) {
    if (holdOf(rig, who) == nullptr) return false;
    rig.catchUp();
    const PropId prop = holdOf(rig, who)->prop;
    Bearings where = freeProp(rig, prop);
    if (!rig.stage.spotOf(prop)) return true;
    const stage::Actor& actor = rig.stage.actor(who);
    // A hand can reach past the edge of the floor, which is a wall to what flies.
    const stage::Set& set = rig.stage.staging.scenery.sets[actor.spot.set.index];
    const stage::Point below = stage::toPoint({where.at.x, 1.0 * actor.spot.at.y, where.at.z});
    if (isOnFloor(set, actor.spot.at) && !isOnFloor(set, below)) {
        const stage::Point edge = nearestOnFloor(set, below);
        where.at = {1.0 * edge.x, where.at.y, 1.0 * edge.z};
    }
    const Millis now = rig.runtime.now();
    const Matrix bearing = matrixOfAngles({0, static_cast<std::int16_t>(actor.facing.steps * anglePerStep), 0});
    rig.state.flights.push_back({prop, now, fineOf(where.at),
                                 turnedBy(bearing, fineOf(velocity.value_or(stage::Vector{}))), actor.spot.at.y, who,
                                 velocity ? now + throwerSpared : endOfTime});
    rig.stirred();
    return true;
}

void dropTakenSince(Rig& rig, script::ThingId character, Millis since) {
    const Hold* hold = holdOf(rig, rig.stage.staging.actorOf(character));
    if (hold != nullptr && hold->since >= since) letGo(rig, hold->holder, std::nullopt);
}

Bearings bearingsOf(const Rig& rig, PropId prop, stage::Vector resting) {
    const Hold* hold = holdOn(rig, prop);
    if (hold != nullptr && rig.stage.actor(hold->holder).present() && follows(rig, *hold))
        return inHand(rig, *hold, asNowShown(rig, hold->holder));
    for (const Flight& flight : rig.state.flights)
        if (flight.prop == prop) return {placeOf(flight.at), restingFacingOf(rig, prop), true};
    return {resting, restingFacingOf(rig, prop), hold != nullptr};
}

bool Rig::isHeld(PropId prop) const {
    return holdOn(*this, prop) != nullptr;
}

std::optional<stage::Spot> Rig::spotOfHeld(PropId prop) const {
    const Hold& hold = *holdOn(*this, prop);
    const stage::Actor& holder = stage.actor(hold.holder);
    if (!holder.present()) return std::nullopt;
    const std::optional<stage::Spot> lying = stage.restingSpotOf(prop);
    if (!follows(*this, hold) && lying && lying->set == holder.spot.set) return lying;
    return stage::Spot{holder.spot.set, toPoint(inHand(*this, hold, asNowShown(*this, hold.holder)).at)};
}

void Rig::reclaimed(PropId prop) {
    if (!awake()) return;
    freeProp(*this, prop);
    std::erase_if(state.turns, [&](const PropTurn& turn) { return turn.prop == prop; });
}

} // namespace troupe::rig
