#pragma once

#include "script/archive.hpp"
#include "script/state/saved_values.hpp"

namespace troupe::script {

/// Reads a save's tree into a fresh runtime, and notes what must be put right in each fiber afterwards.
class SaveReader final : public Archive {
public:
    struct ReadFiber {
        /// Why it has no place in the story. Empty when it has one.
        std::string lost;
        /// The innermost scene that it was in, else the innermost function.
        std::string scene;
        /// What it waited for no longer applies, and it goes on at the start of a statement.
        bool displaced = false;
        /// The `with` blocks that it is now inside, outermost first.
        std::vector<Scope> withs;
    };

    SaveReader(SavedValues& values, const Data& state)
        : Archive(Purpose::Save, true), values_(values), open_{{&state}} {}

    std::vector<ReadFiber> fibers;

    void field(std::string_view name, bool& truth) override;
    void field(std::string_view name, double& number) override;
    void field(std::string_view name, std::string& text) override;
    void field(std::string_view name, Value& value) override;
    void field(std::string_view name, ThingId& thing) override;
    void field(std::string_view name, FiberId& fiber) override;
    void field(std::string_view name, Waiter& waiter) override;
    void globals(std::vector<Value>&) override { readGlobals(values_, *open_.back().data, false); }
    void frames(Fiber& fiber) override;
    void word(std::string_view name, std::size_t& index, std::span<const std::string_view> names) override;
    std::size_t enterList(std::string_view name, std::size_t size) override;
    void leave() override { open_.pop_back(); }

private:
    struct Cursor {
        const Data* data;
        std::size_t next = 0;
        /// Made when a large record is not read in its own order.
        std::unordered_map<std::string_view, const Data*> index;
    };

    void integer(std::string_view name, std::int64_t& number, std::int64_t least, std::int64_t most) override;
    bool enterGroup(std::string_view name) override;
    bool enterThing(ThingId thing) override;
    void refuse(std::string_view what) override { values_.refuse(what); }

    /// Null when the save has no such field, or one that `isRight` rejects.
    const Data* take(std::string_view name, bool (Data::*isRight)() const = nullptr);
    void fillFrame(Fiber& fiber, const FrameView& frame, const Placement& placement, const Data& saved);

    SavedValues& values_;
    std::vector<Cursor> open_;
};

} // namespace troupe::script
