#include "script/state/snapshot.hpp"
#include "script/state/snapshot_writer.hpp"
#include "script/vm/fibers.hpp"

namespace troupe::script {

namespace {

class SnapshotReader final : public Archive {
public:
    SnapshotReader(Runtime& runtime, std::string_view bytes)
        : Archive(Purpose::Snapshot, true), runtime_(runtime), in_(bytes) {}

    void read() {
        runtime_.describe(*this);
        for (std::size_t i = 0; i < objects_.size(); ++i) contents(objects_[i]);
    }

    void field(std::string_view, bool& truth) override { truth = in_.fixed(1) != 0; }
    void field(std::string_view, double& number) override { number = bitCast<double>(in_.fixed(8)); }
    void field(std::string_view, std::string& text) override { text = in_.text(); }
    void field(std::string_view, Value& value) override { value = take(); }
    void field(std::string_view, ThingId& thing) override { thing = {index() - 1}; }
    void field(std::string_view, FiberId& fiber) override { fiber = {fiberNumbered(runtime_, in_.varint())}; }
    void field(std::string_view, Waiter& waiter) override { waiter = {fiberNumbered(runtime_, in_.varint())}; }
    void word(std::string_view, std::size_t& chosen, std::span<const std::string_view>) override { chosen = index(); }
    std::size_t enterList(std::string_view, std::size_t) override { return index(); }
    void globals(std::vector<Value>& values) override {
        for (Value& value : values) value = take();
    }

    void frames(Fiber& fiber) override {
        const Program& program = runtime_.program;
        std::vector<FrameView> all(index());
        for (FrameView& frame : all) {
            const std::uint64_t place = in_.varint();
            frame.site = place % 2 == 1 ? &program.sites[place / 2] : nullptr;
            frame.next = frame.site ? frame.site->address + 1 : program.nodes[place / 2].start;
        }
        layOutFrames(runtime_, fiber, all);
        for (const FrameView& frame : all) {
            for (SlotId id = scopeOf(program, frame); id; id = program[id].outer)
                if (!program[id].isWith) fiber.stack[frame.base + program[id].where] = take();
            if (frame.site)
                for (const Register held : frame.site->temporaries) fiber.stack[frame.base + held] = take();
        }
    }

private:
    void integer(std::string_view, std::int64_t& number, std::int64_t, std::int64_t) override { number = in_.zigzag(); }
    std::uint32_t index() { return static_cast<std::uint32_t>(in_.varint()); }

    Value take() {
        Heap& heap = runtime_.heap;
        const std::uint64_t first = in_.fixed(1);
        switch (static_cast<SnapshotTag>(first)) {
        case SnapshotTag::Whole: return Value::ordinaryNumber(static_cast<double>(in_.zigzag()));
        case SnapshotTag::Bits: return Value::fromBits(in_.fixed(8));
        case SnapshotTag::Short: return heap.string(in_.text());
        case SnapshotTag::Again: return objects_[index()];
        case SnapshotTag::Long: return objects_.emplace_back(heap.string(in_.text()));
        case SnapshotTag::Array: return objects_.emplace_back(Value::of(heap.nulls(index())));
        case SnapshotTag::Map: return objects_.emplace_back(Value::of(heap.map()));
        case SnapshotTag::Handle: return objects_.emplace_back(Value::of(heap.handle({})));
        case SnapshotTag::Struct: {
            const ShapeId shape{index()};
            return objects_.emplace_back(Value::of(heap.blankStruct(shape, runtime_.program[shape].members.size())));
        }
        case SnapshotTag::Line: {
            const TextId text{index() - 1};
            return objects_.emplace_back(
                Value::of(heap.line(text, text ? runtime_.program[text].source : Value{}, index())));
        }
        default: return Value::fromBits(~(first - static_cast<std::uint64_t>(SnapshotTag::Special)));
        }
    }

    void contents(Value object) {
        if (object.isArray()) {
            for (Value& item : object.as<Array>()->span()) item = take();
            object.as<Array>()->history = take();
        } else if (object.isStruct()) {
            for (Value& member : std::span(object.as<Struct>()->members(), object.as<Struct>()->size)) member = take();
        } else if (object.isMap()) {
            for (std::uint32_t left = index(); left > 0; --left) {
                const Value key = take();
                storeIn(runtime_.heap, *object.as<Map>(), key, take());
            }
        } else if (object.isLine()) {
            if (!object.as<Line>()->text) object.as<Line>()->source = take();
            for (Value& value : object.as<Line>()->values()) value = take();
        } else if (object.isHandle()) {
            field("", object.as<Handle>()->fiber);
        }
    }

    Runtime& runtime_;
    ByteReader in_;
    std::vector<Value> objects_;
};

} // namespace

void restoreSnapshot(Runtime& runtime, std::string_view snapshot) {
    SnapshotReader(runtime, snapshot).read();
    runtime.events.clear();
    for (System* system : runtime.systems) system->restored();
}

} // namespace troupe::script
