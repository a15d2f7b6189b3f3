#include "script/state/snapshot_writer.hpp"

#include "script/state/snapshot.hpp"
#include "script/vm/fibers.hpp"

namespace troupe::script {

std::string SnapshotWriter::write() {
    runtime_.describe(*this);
    for (std::size_t i = 0; i < numbering_.objects.size(); ++i) contents(numbering_.objects[i]);
    return std::move(out_.bytes);
}

void SnapshotWriter::instant(std::string_view, Millis& moment) {
    const bool relative = purpose() == Purpose::Merge && moment < endOfTime;
    out_.zigzag((relative ? moment - runtime_.time : moment).count());
}

void SnapshotWriter::globals(std::vector<Value>& values) {
    for (const Value value : values) put(value);
}

// A site is written as its index and not its address, so that `--watch`, which adds instructions, keeps the hash.
void SnapshotWriter::frames(Fiber& fiber) {
    const Program& program = runtime_.program;
    out_.varint(fiber.depth);
    const std::vector<FrameView> all = framesOf(program, fiber);
    for (const FrameView& frame : all)
        out_.varint(frame.site ? static_cast<std::uint64_t>(frame.site - program.sites.data()) * 2 + 1
                               : std::uint64_t{nodeOf(program, frame).index} * 2);
    for (const FrameView& frame : all) {
        for (SlotId id = scopeOf(program, frame); id; id = program[id].outer) {
            const Slot& slot = program[id];
            const bool dead = purpose() == Purpose::Merge && slot.deadFrom < frame.next;
            if (!slot.isWith && !dead) put(fiber.stack[frame.base + slot.where]);
        }
        if (frame.site)
            for (const Register held : frame.site->temporaries) put(fiber.stack[frame.base + held]);
    }
}

void SnapshotWriter::put(Value value) {
    constexpr std::uint64_t specials = 4;
    if (const double x = value.asNumber();
        x > -0x1p31 && x < 0x1p31 && Value::number(static_cast<std::int32_t>(x)).bits() == value.bits()) {
        tag(SnapshotTag::Whole);
        out_.zigzag(static_cast<std::int32_t>(x));
    } else if (~value.bits() < specials) {
        out_.fixed(static_cast<std::uint64_t>(SnapshotTag::Special) + ~value.bits(), 1);
    } else if (!value.isObject()) {
        tag(SnapshotTag::Bits);
        out_.fixed(value.bits(), 8);
    } else if (value.isString() && value.asText().size() <= Numbering::longestInlineString) {
        tag(SnapshotTag::Short);
        out_.text(value.asText());
    } else if (const auto [number, first] = numbering_.of(value); !first) {
        tag(SnapshotTag::Again);
        out_.varint(number);
    } else if (value.isString()) {
        tag(SnapshotTag::Long);
        out_.text(value.asText());
    } else if (value.isArray()) {
        tag(SnapshotTag::Array);
        out_.varint(value.asItems().size());
    } else if (value.isStruct()) {
        tag(SnapshotTag::Struct);
        out_.varint(value.as<Struct>()->shape.index);
    } else if (value.isLine()) {
        tag(SnapshotTag::Line);
        out_.varint(value.as<Line>()->text.index + 1);
        out_.varint(value.as<Line>()->size);
    } else {
        tag(value.isMap() ? SnapshotTag::Map : SnapshotTag::Handle);
    }
}

void SnapshotWriter::contents(Value object) {
    if (object.isArray()) {
        for (const Value item : object.asItems()) put(item);
        put(object.as<Array>()->history);
    } else if (object.isStruct()) {
        for (const Value member : std::span(object.as<Struct>()->members(), object.as<Struct>()->size)) put(member);
    } else if (object.isMap()) {
        out_.varint(object.as<Map>()->size);
        for (const Map::Entry& entry : object.as<Map>()->span()) {
            if (entry.key.isUndefined()) continue;
            put(entry.key);
            put(entry.value);
        }
    } else if (object.isLine()) {
        if (!object.as<Line>()->text) put(object.as<Line>()->source);
        for (const Value value : object.as<Line>()->values()) put(value);
    } else if (object.isHandle()) {
        field("", object.as<Handle>()->fiber);
    }
}

std::string snapshotOf(Runtime& runtime) {
    return SnapshotWriter(runtime, Archive::Purpose::Snapshot).write();
}

std::uint64_t hashOf(Runtime& runtime) {
    return hashBytes(SnapshotWriter(runtime, Archive::Purpose::Hash).write());
}

} // namespace troupe::script
