#pragma once

#include "script/archive.hpp"
#include "script/state/numbering.hpp"

namespace troupe::script {

/// The first byte of a value in a snapshot. An object's contents come after all the rest, so depth costs no stack.
enum class SnapshotTag : std::uint8_t { Whole, Bits, Short, Again, Long, Array, Struct, Map, Line, Handle, Special };

/// Writes state as bytes that are the same exactly when the states are.
class SnapshotWriter : public Archive {
public:
    SnapshotWriter(Runtime& runtime, Purpose purpose)
        : Archive(purpose, false), runtime_(runtime), numbering_(runtime) {}

    /// Describes the runtime and gives the bytes.
    [[nodiscard]] std::string write();

    void field(std::string_view, bool& truth) override { out_.fixed(truth ? 1 : 0, 1); }
    void field(std::string_view, double& number) override { out_.fixed(Value::number(number).bits(), 8); }
    void field(std::string_view, std::string& text) override { out_.text(text); }
    void field(std::string_view, Value& value) override { put(value); }
    void field(std::string_view, ThingId& thing) override { out_.varint(thing.index + 1); }
    void field(std::string_view, FiberId& fiber) override { out_.varint(numbering_.of(fiber)); }
    void field(std::string_view, Waiter& waiter) override { out_.varint(numbering_.of(waiter)); }
    void instant(std::string_view, Millis& moment) override;
    void globals(std::vector<Value>& values) override;
    void frames(Fiber& fiber) override;
    void word(std::string_view, std::size_t& index, std::span<const std::string_view>) override { out_.varint(index); }
    std::size_t enterList(std::string_view, std::size_t size) override {
        out_.varint(size);
        return size;
    }

protected:
    void integer(std::string_view, std::int64_t& number, std::int64_t, std::int64_t) override { out_.zigzag(number); }
    void put(Value value);

    Runtime& runtime_;
    ByteWriter out_;

private:
    void tag(SnapshotTag first) { out_.bytes += static_cast<char>(first); }
    void contents(Value object);

    Numbering numbering_;
};

} // namespace troupe::script
