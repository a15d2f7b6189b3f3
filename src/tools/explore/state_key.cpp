#include "tools/explore/state_key.hpp"

#include "script/state/snapshot_writer.hpp"
#include "script/vm/fibers.hpp"
#include "script/vm/operations.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::tools::explore {

namespace {

using script::Runtime;

constexpr std::string_view stageSystem = "stage";

/// The one number that stands for all those that the story cannot tell from `value`.
Value representative(const Use& use, Value value) {
    const double x = value.asNumber();
    if (use.exact || !(std::fabs(x) < 0x1p50) || (use.period > 1 && x != std::floor(x))) return value;
    const double period = use.period;
    const double remainder = use.period > 1 ? x - std::floor(x / period) * period : 0;
    if (use.thresholds.empty()) return Value::number(remainder);
    const double margin = use.shifted ? 1 : 0;
    if (const double top = *use.thresholds.rbegin() + margin; !use.falls && x > top)
        return Value::number((std::floor(top / period) + 1) * period + remainder);
    if (const double bottom = *use.thresholds.begin() - margin; !use.rises && x < bottom)
        return Value::number((std::ceil(bottom / period) - 2) * period + remainder);
    return value;
}

/// `random(array)` cares which picks were recent and in what order, and not where its history keeps them.
void tidyHistory(std::span<Value> history) {
    const std::size_t ring = (history.size() - 1) / 2;
    const auto picks = static_cast<std::size_t>(history[0].asNumber());
    const std::span<Value> order = history.subspan(1);
    if (ring == 0) return;
    if (picks >= ring) {
        std::rotate(order.begin(), order.begin() + picks % ring, order.begin() + ring);
        history[0] = Value::number(static_cast<double>(ring));
    }
    std::sort(order.begin() + std::min(picks, ring), order.end(), [](Value a, Value b) { return a.bits() < b.bits(); });
}

class KeyWriter final : public script::SnapshotWriter {
public:
    KeyWriter(Runtime& runtime, const Analysis& analysis, const Rivalries& rivalries, const VariableSet& live)
        : SnapshotWriter(runtime, Purpose::Merge), flow_(analysis.flow), registers_(analysis.registers),
          program_(analysis.program), rivalries_(rivalries), live_(live),
          stageMatters_(live.has(variableOf(program_, Facet::Stage)) || anyoneWaitsForStage()) {
        if (live.has(variableOf(program_, Facet::Clock))) {
            out_.zigzag(runtime.now().count());
        } else if ((flow_.concurrent || analysis.everReads(Facet::Clock)) && (flow_.waitsForFrames || stageMatters_)) {
            // Frames and service passes fall at fixed times, so how far off the next is can decide a race.
            out_.zigzag((runtime.now() % servicePeriod).count());
        }
    }
    KeyWriter(const KeyWriter&) = delete;
    KeyWriter& operator=(const KeyWriter&) = delete;
    ~KeyWriter() override {
        for (auto each = histories_.rbegin(); each != histories_.rend(); ++each)
            std::copy(each->second.begin(), each->second.end(), each->first->items);
    }

    using SnapshotWriter::field;
    void field(std::string_view name, bool& truth) override {
        if (name != "servicePass") SnapshotWriter::field(name, truth);
    }

    void field(std::string_view, Value& value) override {
        if (&value != lastSpeaker_ || live_.has(variableOf(program_, Facet::Speaker))) put(value);
    }

    void globals(std::vector<Value>& values) override {
        for (Variable i = 0; i < values.size(); ++i) {
            if (!live_.has(i) || values[i].isUndefined()) {
                out_.fixed(values[i].isUndefined() ? 1 : 0, 1);
                continue;
            }
            out_.fixed(2, 1);
            if (flow_.uses[i].isRecord)
                putRecord(flow_.uses[i], values[i]);
            else
                put(representative(flow_.uses[i], values[i]));
            if (values[i].isArray())
                tidy(program_.globals[i].role == script::Global::Role::Memory ? values[i]
                                                                              : values[i].as<script::Array>()->history);
        }
        for (const Rivalries::Standing& standing : rivalries_.standings(values, live_)) putGaps(standing, values);
    }

    void frames(script::Fiber& fiber) override {
        lastSpeaker_ = &fiber.speaker;
        out_.varint(fiber.depth);
        for (const script::FrameView& frame : script::framesOf(program_, fiber)) {
            out_.varint(std::uint64_t{frame.next} * 2 + (frame.site ? 1 : 0));
            for (script::SlotId id = scopeOf(program_, frame); id; id = program_[id].outer)
                if (!program_[id].isWith && program_[id].deadFrom >= frame.next)
                    putLocal(fiber, frame, program_[id].where);
            if (!frame.site) continue;
            for (const Register held : frame.site->temporaries) putLocal(fiber, frame, held);
        }
    }

    std::size_t enterList(std::string_view name, std::size_t size) override {
        if (name != "queue" || depth_ > 0) {
            ++depth_;
            return SnapshotWriter::enterList(name, size);
        }
        putQueue();
        inQueue_ = true;
        return size;
    }

    void leave() override {
        if (!inQueue_) --depth_;
        inQueue_ = false;
    }

private:
    bool enterGroup(std::string_view name) override {
        if (inQueue_ || (depth_ == 0 && name == stageSystem && !stageMatters_)) return false;
        ++depth_;
        return true;
    }

    bool enterThing(script::ThingId) override {
        ++depth_;
        return true;
    }

    [[nodiscard]] bool isStage(script::SystemId system) const {
        return system && program_.vocabulary.systems()[system.index] == stageSystem;
    }

    [[nodiscard]] bool anyoneWaitsForStage() const {
        return std::any_of(runtime_.fibers.begin(), runtime_.fibers.end(),
                           [&](const script::Fiber& fiber) { return isStage(fiber.waitsFor); });
    }

    /// The runtime's own list, less what only a stage that nobody observes has put there.
    void putQueue() {
        const bool passesMatter = stageMatters_ || !runtime_.frameListeners.empty() || othersWantPasses();
        runtime_.agenda.forEach([&](Millis time, script::Appointment each) {
            const bool isPass = each.alarm == script::Alarm{script::SystemId{0}, Runtime::ServicePassAlarm};
            if (each.waiter ? !runtime_.isWaiting(each.waiter)
                            : (isPass && !passesMatter) || (isStage(each.alarm.system) && !stageMatters_))
                return;
            out_.fixed(1, 1);
            instant("", time);
            field("", each.waiter);
            if (each.waiter) return;
            out_.varint(each.alarm.system.index);
            out_.varint(each.alarm.what);
            field("", each.alarm.thing);
        });
        out_.fixed(0, 1);
    }

    /// Only a story that declares more than characters can have work for any other system's pass.
    [[nodiscard]] bool othersWantPasses() const {
        return std::any_of(program_.things.begin(), program_.things.end(), [&](const script::Thing& thing) {
            const script::Kind& kind = program_.vocabulary[thing.kind];
            return !kind.group && kind.name != "character" && kind.name != "cast";
        });
    }

    void putLocal(const script::Fiber& fiber, const script::FrameView& frame, Register which) {
        if (!registers_.before(frame.next, which)) return;
        Value value = fiber.stack[frame.base + which];
        if (const auto held = flow_.copiesHeld.find(frame.next); held != flow_.copiesHeld.end()) {
            for (const auto& [where, global] : held->second) {
                const Use& use = flow_.uses[global];
                if (where == which && use.rivals.empty()) value = use.isRecord ? Value{} : representative(use, value);
            }
        }
        put(value);
    }

    void putRecord(const Use& use, Value record) {
        out_.varint(record.asItems().size());
        for (const auto& [key, part] : use.parts) {
            if (!live_.has(part)) continue;
            const Value* held =
                record.isMap() ? findIn(*record.as<script::Map>(), key) : structMember(program_, record, key);
            if (const double index = key.asNumber(); index >= 0 && index < static_cast<double>(record.asItems().size()))
                held = &record.asItems()[static_cast<std::size_t>(index)];
            put(held ? *held : Value::undefined());
        }
    }

    void putGaps(const Rivalries::Standing& standing, std::span<const Value> values) {
        out_.fixed(standing.plain ? 1 : 0, 1);
        for (std::size_t i = 0; i < standing.counts.size(); ++i) {
            const auto [count, global] = standing.counts[i];
            out_.varint(global);
            if (!standing.plain)
                put(values[global]);
            else if (i > 0)
                put(standing.wideBelow(i) ? Value{} : Value::number(count - standing.counts[i - 1].first));
        }
    }

    /// Tidies it for as long as this writer lives.
    void tidy(Value history) {
        if (history.asItems().empty()) return;
        histories_.emplace_back(history.as<script::Array>(),
                                std::vector(history.asItems().begin(), history.asItems().end()));
        tidyHistory(history.as<script::Array>()->span());
    }

    const Flow& flow_;
    const LiveRegisters& registers_;
    const Program& program_;
    const Rivalries& rivalries_;
    const VariableSet& live_;
    bool stageMatters_;
    /// Of the fiber that is being written.
    const Value* lastSpeaker_ = nullptr;
    bool inQueue_ = false;
    int depth_ = 0;
    std::vector<std::pair<script::Array*, std::vector<Value>>> histories_;
};

} // namespace

VariableSet KeyMaker::liveIn(const Runtime& runtime) {
    constexpr std::size_t mostRememberedBits = std::size_t{1} << 28;
    if (liveFrom_.size() * analysis_.flow.variables > mostRememberedBits) liveFrom_.clear();
    VariableSet live = analysis_.liveness.always();
    for (const script::Fiber& fiber : runtime.fibers) {
        if (fiber.state == script::Fiber::State::Free) continue;
        for (const script::FrameView& frame : script::framesOf(runtime.program, fiber)) {
            const auto [known, fresh] = liveFrom_.try_emplace(frame.next);
            if (fresh) known->second = analysis_.liveness.from(frame.next);
            live.add(known->second);
        }
    }
    return live;
}

StateKey KeyMaker::keyOf(Runtime& runtime, const Rivalries& rivalries, const VariableSet& live,
                         std::uint64_t salt) const {
    const std::string bytes = KeyWriter(runtime, analysis_, rivalries, live).write();
    return {hashBytes(bytes, 2 * salt), hashBytes(bytes, ~(2 * salt))};
}

std::vector<std::uint64_t> KeyMaker::traitsOf(const Runtime& runtime, const VariableSet& live) const {
    std::vector<std::uint64_t> traits;
    const auto hashOfValue = [](Value value) -> std::uint64_t {
        if (value.isString()) return hashBytes(value.asText());
        if (value.isMap()) return value.as<script::Map>()->size;
        return value.isObject() ? value.asItems().size() : value.bits();
    };
    for (Variable i = 0; i < runtime.globals.size(); ++i) {
        if (!live.has(i)) continue;
        const Value value = runtime.globals[i];
        traits.push_back(combine(i, hashOfValue(representative(analysis_.flow.uses[i], value))));
        if (!value.isStruct()) continue;
        for (std::uint32_t member = 0; member < value.as<script::Struct>()->size; ++member)
            traits.push_back(combine(combine(i, member), hashOfValue(value.as<script::Struct>()->members()[member])));
    }
    for (const script::Fiber& fiber : runtime.fibers) {
        if (fiber.state == script::Fiber::State::Free) continue;
        for (const script::FrameView& frame : script::framesOf(runtime.program, fiber))
            for (auto id = scopeOf(runtime.program, frame); id; id = runtime.program[id].outer)
                if (const script::Slot& slot = runtime.program[id]; !slot.isWith && slot.deadFrom >= frame.next)
                    traits.push_back(
                        combine(~std::uint64_t{id.index}, hashOfValue(fiber.stack[frame.base + slot.where])));
    }
    return traits;
}

} // namespace troupe::tools::explore
