#include "stage/stand_in_posture.hpp"

#include "base/hash.hpp"
#include "base/maths.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

constexpr std::size_t leftLimb = 0;
constexpr std::size_t rightLimb = 1;

constexpr ArmPosture handOnHip{{18, -178, 22}, {-0.6, -0.2, -1}, 0.9};
constexpr ArmPosture handOffered{{62, -128, 132}, {-0.35, 1, 0.1}, 0.08};
constexpr ArmPosture handSpread{{122, -120, 92}, {0, 1, 0.35}, 0};
constexpr ArmPosture handOnHeart{{-38, -82, 100}, {-0.3, 0, -1}, 0.1};
constexpr ArmPosture fingerRaised{{52, -22, 128}, {-0.7, 0, 0.7}, 1, 1};
constexpr ArmPosture handOnChin{{-42, -8, 112}, {-0.3, 0, -1}, 0.85};
constexpr ArmPosture fistRaised{{36, -78, 128}, {-1, 0, -0.4}, 1};
constexpr ArmPosture handCarrying{{22, -138, 128}, {-0.25, 1, 0}, 0.55};
constexpr ArmPosture handsClasped{{-56, -196, 92}, {-0.5, 0, -1}, 0.5};

/// A sine wave with a period of 1.
double oscillate(double cycles) {
    return maths::sin(cycles * 2 * maths::pi);
}

double easedShare(double share) {
    const double t = std::clamp(share, 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

template <typename Value>
void moveToward(Value& value, const Value& goal, double share) {
    value = value + (goal - value) * share;
}

void moveToward(ArmPosture& arm, const ArmPosture& goal, double share) {
    moveToward(arm.wrist, goal.wrist, share);
    // A hand swings out in an arc, since the straight way may pass through the shoulder.
    arm.wrist.z += share * (1 - share) * 120;
    moveToward(arm.palm, goal.palm, share);
    moveToward(arm.curl, goal.curl, share);
    moveToward(arm.pointing, goal.pointing, share);
}

void moveToward(Posture& posture, const Posture& goal, double share) {
    moveToward(posture.pelvis, goal.pelvis, share);
    for (const auto angle : {&Posture::lean, &Posture::twist, &Posture::sway, &Posture::shrug, &Posture::nod,
                             &Posture::turn, &Posture::tilt, &Posture::recline, &Posture::squared}) {
        moveToward(posture.*angle, goal.*angle, share);
    }
    for (const std::size_t limb : {leftLimb, rightLimb}) {
        if (goal.arms[limb].wrist != posture.arms[limb].wrist) moveToward(posture.arms[limb], goal.arms[limb], share);
        moveToward(posture.legs[limb].ankle, goal.legs[limb].ankle, share);
        moveToward(posture.legs[limb].toe, goal.legs[limb].toe, share);
    }
    posture.shovel = goal.shovel;
}

Posture restingPosture(const Design& design) {
    Posture posture;
    posture.pelvis.x = 7 * design.side;
    posture.sway = -0.03 * design.side;
    posture.tilt = 0.05 * design.side;
    posture.legs[design.side > 0 ? rightLimb : leftLimb].ankle = {66, 42, 18};
    if (design.seed % 3 == 0) posture.arms[design.side > 0 ? leftLimb : rightLimb] = handOnHip;
    return posture;
}

/// The foot on the ground goes back exactly as fast as the figure goes forward, so it never slides.
Posture stridingPosture(double distance) {
    constexpr double step = 300;
    const double cycle = distance / (2 * step);
    Posture posture;
    for (const std::size_t limb : {leftLimb, rightLimb}) {
        const double phase = maths::modulo(cycle + 0.25 + 0.5 * static_cast<double>(limb), 1);
        const double swing = std::max(0.0, phase * 2 - 1);
        // The swing leaves the ground and meets it again at the ground's own speed.
        const double swung = easedShare(swing) - swing * (1 - swing) * (1 - 2 * swing);
        const double ahead = phase < 0.5 ? 0.5 - phase * 2 : swung - 0.5;
        const double heel = phase < 0.5 ? easedShare(phase * 5 - 1.5) : 1 - easedShare(swing * 1.4);
        posture.legs[limb] = {{44, 42 + 46 * oscillate(swing / 2) + 26 * heel, ahead * step}, 0.55 * heel};
        const double reach = -oscillate(phase + 0.25);
        posture.arms[limb].wrist = {36, -234 + 22 * std::max(0.0, reach), 22 + 88 * reach};
        posture.twist += (limb == leftLimb ? -0.07 : 0.07) * reach;
    }
    posture.pelvis.y = 414 + 11 * oscillate(cycle * 2 + 0.25);
    posture.lean = 0.06;
    posture.nod = -0.04;
    return posture;
}

void sitDown(Posture& p) {
    p.pelvis = {0, 285, -20};
    p.legs.fill({{56, 42, 165}});
    p.arms.fill({{-14, -205, 118}, {0, -1, 0}, 0.3});
    p.lean = 0.04;
}

/// `t` is in seconds, and each pose repeats every second.
struct NamedPose {
    std::string_view name;
    void (*apply)(Posture& p, double t);
};

constexpr auto busyHands = [](Posture& p, double t) {
    p.lean = 0.14;
    p.nod = 0.2;
    p.arms[leftLimb] = {{-12 + 22 * oscillate(t), -140, 150 + 16 * oscillate(t + 0.25)}, {-0.4, -1, 0}, 0.5};
    p.arms[rightLimb] = {{-6, -128 + 24 * oscillate(t * 2), 152}, {-0.4, -1, 0}, 0.7};
};

constexpr auto digging = [](Posture& p, double t) {
    const double thrust = oscillate(t);
    const double lift = oscillate(t - 0.25);
    p.pelvis = {0, 392 + 10 * lift, -22 + 14 * thrust};
    p.legs = {{{{62, 42, 85}}, {{62, 42, -95}}}};
    p.lean = 0.36 - 0.17 * lift;
    p.twist = -0.3;
    p.turn = 0.25;
    p.arms[leftLimb] = {{-56, -196 + 34 * lift, 128 + 26 * thrust}, {-0.5, 1, 0}, 1};
    p.arms[rightLimb] = {{22, -128, -6 + 36 * thrust}, {-1, -0.3, 0}, 1};
    p.shovel = true;
};

constexpr auto lyingDown = [](Posture& p, double) {
    p = {};
    p.recline = maths::pi / 2;
};

/// The hand is on the ground from 0.4 to 0.6 s.
constexpr auto pickingUp = [](Posture& p, double t) {
    const double phase = maths::modulo(t, 1);
    Posture low = p;
    low.pelvis = {0, 215, -60};
    low.legs = {{{{70, 42, 60}}, {{70, 42, -20}}}};
    low.lean = 1.08;
    low.twist = 0.3;
    low.nod = -0.1;
    low.arms = {ArmPosture{{10, -170, 60}, {0, -1, -0.5}, 0.4}, ArmPosture{{-40, -62, 242}, {-0.5, -1, 0}, 0.4}};
    moveToward(p, low, easedShare(std::min(phase, 1 - phase) / 0.42));
    p.squared = 1;
};

/// The hand goes back until 0.2 s, and is high and moving forwards at 0.3 s.
constexpr auto throwing = [](Posture& p, double t) {
    const double phase = maths::modulo(t, 1);
    Posture swing = p;
    swing.legs = {{{{56, 42, 80}}, {{56, 42, -70}}}};
    swing.pelvis = {0, 408, -20};
    swing.lean = -0.14;
    swing.twist = -0.5;
    swing.turn = 0.45;
    swing.arms = {ArmPosture{{60, -70, 170}, {0, -1, 0}, 0.3}, ArmPosture{{130, 120, -60}, {0, 0.4, 1}, 0.6}};
    Posture through = swing;
    through.pelvis = {0, 402, 30};
    through.lean = 0.26;
    through.twist = 0.4;
    through.turn = -0.35;
    through.arms = {ArmPosture{{60, -210, -30}}, ArmPosture{{30, 40, 240}, {0, -1, 0.2}, 0.1}};
    moveToward(swing, through, easedShare((phase - 0.2) / 0.22));
    moveToward(p, swing, easedShare(phase / 0.16) * easedShare((1 - phase) / 0.45));
    p.squared = 1;
};

constexpr std::array<NamedPose, 25> namedPoses{{
    {"pickup", pickingUp},
    {"throw", throwing},
    {"carry", [](Posture& p, double) { p.arms[rightLimb] = handCarrying; }},
    {"talk",
     [](Posture& p, double t) {
         p.arms[rightLimb] = handOffered;
         p.arms[rightLimb].wrist.y += 16 * oscillate(t * 2);
         p.nod = 0.04 * oscillate(t * 2);
     }},
    {"wave",
     [](Posture& p, double t) {
         p.arms[rightLimb] = {{168 + 34 * oscillate(t * 2), 104, 30}, {0, 0, 1}, 0};
         p.sway = 0.05;
         p.tilt = 0.1;
     }},
    {"point",
     [](Posture& p, double) {
         p.arms[rightLimb] = {{70, 6, 244}, {-0.6, -1, 0}, 1, 1};
         p.twist = 0.2;
         p.turn = -0.2;
         p.lean = 0.05;
     }},
    {"nod", [](Posture& p, double t) { p.nod = 0.12 - 0.17 * oscillate(t * 2 + 0.25); }},
    {"shake", [](Posture& p, double t) { p.turn = 0.38 * oscillate(t * 2); }},
    {"glance", [](Posture& p, double) { p.turn += 0.22; }},
    {"shift",
     [](Posture& p, double) {
         p.pelvis.x = -p.pelvis.x;
         p.sway = -p.sway;
         p.tilt = -p.tilt;
     }},
    {"shrug",
     [](Posture& p, double) {
         p.arms.fill(handSpread);
         p.shrug = 26;
         p.tilt = 0.17;
     }},
    {"think",
     [](Posture& p, double) {
         p.arms = {ArmPosture{{-70, -150, 100}, {0, 0.4, -1}, 0.7}, handOnChin};
         p.tilt = -0.12;
         p.nod = -0.06;
     }},
    {"bow",
     [](Posture& p, double) {
         p.lean = 0.75;
         p.nod = 0.15;
         p.pelvis.z = -45;
         p.arms[rightLimb] = handOnHeart;
     }},
    {"cheer",
     [](Posture& p, double t) {
         p.arms.fill({{132, 176 + 22 * oscillate(t * 2), 46}, {-0.4, 0, 1}, 1});
         p.nod = -0.15;
         p.pelvis.y = 416 + 8 * oscillate(t * 2);
     }},
    {"clap",
     [](Posture& p, double t) {
         p.arms.fill({{-44 + 24 * oscillate(t * 3), -84, 142}, {-1, 0, 0}, 0});
     }},
    {"laugh",
     [](Posture& p, double t) {
         p.lean = -0.09;
         p.nod = -0.18;
         p.shrug = 9 + 7 * oscillate(t * 4);
         p.arms = {handOnHip, handOnHeart};
     }},
    {"jump",
     [](Posture& p, double t) {
         const double height = oscillate(t - 0.3);
         p.pelvis.y += height * (height > 0 ? 170 : 70);
         for (LegPosture& leg : p.legs) leg.ankle.y += std::max(0.0, height) * 200;
         p.arms.fill({{110, -110 + 130 * height, 50}, {0, -0.3, 1}, 0.2});
     }},
    {"dance",
     [](Posture& p, double t) {
         const double beat = oscillate(t);
         p.pelvis = {30 * beat, 404 + 12 * oscillate(t * 2), 0};
         p.sway = -0.13 * beat;
         p.tilt = 0.2 * beat;
         p.arms[leftLimb] = {{104, -20 + 96 * beat, 96}, {-0.5, 0, 1}, 0.8};
         p.arms[rightLimb] = {{104, -20 - 96 * beat, 96}, {-0.5, 0, 1}, 0.8};
     }},
    {"sit", [](Posture& p, double) { sitDown(p); }},
    {"kneel",
     [](Posture& p, double) {
         sitDown(p);
         p.pelvis = {0, 235, 0};
         p.legs[rightLimb] = {{48, 70, -175}, 1.3};
     }},
    {"lie", lyingDown},
    {"sleep", lyingDown},
    {"shovel", digging},
    {"dig", digging},
    {"work", busyHands},
}};

void applyPose(Posture& posture, std::string_view name, double seconds, double strength) {
    const std::string wanted = toLower(name);
    const auto named =
        std::find_if(namedPoses.begin(), namedPoses.end(), [&](const NamedPose& pose) { return pose.name == wanted; });
    Posture goal = posture;
    (named == namedPoses.end() ? busyHands : named->apply)(goal, seconds);
    moveToward(posture, goal, strength);
}

void copyLimbs(Posture& to, const Posture& from, Limbs limbs) {
    const auto has = [&](Limbs::Bits bits) { return (limbs.bits & bits) != 0; };
    if (has(Limbs::hips)) {
        to = from;
        return;
    }
    for (const std::size_t limb : {leftLimb, rightLimb}) {
        if (has(Limbs::leftArm << limb)) to.arms[limb] = from.arms[limb];
        if (has(Limbs::leftLeg << limb)) to.legs[limb] = from.legs[limb];
    }
    for (const auto angle : {&Posture::lean, &Posture::twist, &Posture::sway, &Posture::shrug})
        if (has(Limbs::trunk)) to.*angle = from.*angle;
    for (const auto angle : {&Posture::nod, &Posture::turn, &Posture::tilt})
        if (has(Limbs::head)) to.*angle = from.*angle;
}

/// Each pose is struck from standing or walking, and is then mixed with those before it.
void applyLayers(Posture& posture, std::span<const PoseLayer> layers) {
    const Posture plain = posture;
    for (const PoseLayer& layer : layers) {
        Posture goal = plain;
        if (layer.pose != "stand" && layer.pose != "walk") applyPose(goal, layer.pose, toSeconds(layer.time), 1);
        Posture mixed = posture;
        moveToward(mixed, goal, layer.strength);
        copyLimbs(posture, mixed, layer.limbs);
    }
}

void carryMood(Posture& p, Mood mood) {
    switch (mood) {
    case Mood::Happy:
    case Mood::Laughing: p.nod -= 0.07; break;
    case Mood::Sad:
    case Mood::Tired:
    case Mood::Shy:
        p.nod += 0.13;
        p.lean += 0.05;
        p.shrug -= 7;
        break;
    case Mood::Angry:
        p.lean += 0.07;
        p.shrug += 8;
        break;
    case Mood::Surprised:
    case Mood::Afraid:
        p.lean -= 0.07;
        p.shrug += 13;
        break;
    case Mood::Thinking:
    case Mood::Sly: p.tilt -= 0.12; break;
    case Mood::Neutral: break;
    }
}

/// The leading hand and the other, which stays as it was where there is none.
struct HandGesture {
    ArmPosture lead;
    std::optional<ArmPosture> other;
};

HandGesture pickGesture(Mood mood, std::uint64_t pick) {
    switch (mood) {
    case Mood::Angry: return {pick % 2 == 0 ? fistRaised : fingerRaised, handOnHip};
    case Mood::Sad: return {handOnHeart};
    case Mood::Shy:
    case Mood::Tired: return {handsClasped, handsClasped};
    case Mood::Surprised: return {handSpread, handSpread};
    case Mood::Afraid: return {fistRaised, fistRaised};
    case Mood::Thinking: return {handOnChin};
    default: break;
    }
    constexpr std::array<HandGesture, 7> usual{{{handOffered},
                                                {handOffered, handOffered},
                                                {handSpread, handSpread},
                                                {handOnHeart},
                                                {fingerRaised},
                                                {handOffered, handOnHip},
                                                {handSpread}}};
    return usual[pick % usual.size()];
}

/// A speaker changes gesture with each phrase, beats time with it, and is at rest again as the line ends.
void talkWithHands(Posture& posture, const Design& design, const Acting& acting, bool handsFree) {
    constexpr double phraseSeconds = 2.1;
    const double t = toSeconds(acting.spoken);
    const double strength = easedShare(t / 0.4) * easedShare(toSeconds(acting.lineLength - acting.spoken) / 0.4);
    const double drift = static_cast<double>(acting.lineSeed % 97) / 97;
    const double beat = 0.6 * oscillate(t * 1.7 + drift) + 0.4 * oscillate(t * 2.6);
    posture.nod += strength * 0.04 * beat;
    posture.tilt += strength * 0.07 * oscillate(t * 0.31 + drift);
    posture.turn += strength * 0.06 * oscillate(t * 0.43 + drift * 3);
    posture.lean += strength * (0.02 + 0.012 * oscillate(t * 0.6));
    if (!handsFree) return;

    const std::size_t lead = design.side > 0 ? rightLimb : leftLimb;
    const auto inPhrase = [&](std::uint64_t phrase) {
        const HandGesture gesture = pickGesture(acting.mood, combine(acting.lineSeed, phrase));
        Posture goal = posture;
        goal.arms[lead] = gesture.lead;
        goal.arms[lead].wrist.y -= 11 * beat;
        if (gesture.other) goal.arms[1 - lead] = *gesture.other;
        return goal;
    };
    // No new gesture starts so late that it would be dropped at once.
    const double lastStart = std::max(0.0, toSeconds(acting.lineLength) - 1.2);
    const auto phrase = static_cast<std::uint64_t>(std::min(t, lastStart) / phraseSeconds);
    Posture goal = inPhrase(phrase == 0 ? 0 : phrase - 1);
    moveToward(goal, inPhrase(phrase), easedShare((t - static_cast<double>(phrase) * phraseSeconds) / 0.45));
    moveToward(posture, goal, strength);
}

} // namespace

Mood moodNamed(std::string_view word) {
    constexpr std::array<std::pair<Mood, std::string_view>, 10> words{{
        {Mood::Happy, " happy glad smile smiling pleased cheerful warm friendly joy proud "},
        {Mood::Laughing, " laughing laugh delighted excited amused "},
        {Mood::Sad, " sad unhappy sorry crying hurt upset disappointed "},
        {Mood::Angry, " angry cross furious annoyed stern mad "},
        {Mood::Surprised, " surprised shocked amazed startled "},
        {Mood::Afraid, " afraid scared worried nervous anxious frightened "},
        {Mood::Thinking, " thinking thoughtful puzzled confused curious doubtful "},
        {Mood::Sly, " sly smug suspicious wry sarcastic "},
        {Mood::Shy, " shy embarrassed bashful "},
        {Mood::Tired, " tired bored sleepy weary "},
    }};
    if (word.empty()) return Mood::Neutral;
    const std::string wanted = " " + toLower(word) + " ";
    for (const auto& [mood, list] : words) {
        if (list.find(wanted) != std::string_view::npos) return mood;
    }
    return Mood::Neutral;
}

Posture postureOf(const Figure& figure, const Design& design, const Acting& acting) {
    constexpr double settleSeconds = 0.22;
    Posture posture = restingPosture(design);
    const bool posing = figure.pose != "stand" && figure.pose != "walk";
    if (figure.walking) {
        const double distance = figure.walked * 1000 / std::max(1.0, figure.height * figure.scale);
        moveToward(posture, stridingPosture(distance), easedShare(distance / 90));
    } else if (figure.pose == "walk") {
        posture = stridingPosture(toSeconds(figure.poseTime) * 640);
    }
    const std::size_t carrier = figure.carriesLeft ? leftLimb : rightLimb;
    if (figure.carrying > 0) moveToward(posture.arms[carrier], handCarrying, easedShare(figure.carrying));
    if (!figure.layers.empty()) {
        applyLayers(posture, figure.layers);
    } else if (posing) {
        const double t = toSeconds(figure.poseTime);
        applyPose(posture, figure.pose, t, easedShare(std::min(t, toSeconds(figure.poseLeft)) / settleSeconds));
    }
    const Posture unacted = posture;
    carryMood(posture, acting.mood);
    if (acting.lineLength > Millis{0}) talkWithHands(posture, design, acting, !posing && !figure.walking);
    if (!acting.gesture.empty()) {
        const double t = toSeconds(acting.gestureTime);
        applyPose(posture, acting.gesture, t, easedShare(std::min(t, toSeconds(acting.gestureLeft)) / settleSeconds));
    }
    if (figure.carrying > 0) {
        // Acting must not take the hand from what it holds.
        Posture held = unacted;
        copyLimbs(held, posture, {static_cast<Limbs::Bits>(Limbs::head | Limbs::rightArm >> carrier)});
        held.squared = 1;
        moveToward(posture, held, figure.carrying);
    }
    posture.turn += figure.headTurn;
    posture.nod += figure.headNod;
    return posture;
}

std::vector<std::string_view> standInPoses() {
    std::vector<std::string_view> names{"stand", "walk"};
    for (const NamedPose& pose : namedPoses) names.push_back(pose.name);
    return names;
}

} // namespace troupe::stage
