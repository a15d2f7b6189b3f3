#pragma once

#include "script/state/save.hpp"
#include "script/state/saved_frame.hpp"

#include <set>

namespace troupe::script {

/// Turns the names in a save into this program's values. It trusts nothing that it reads.
class SavedValues {
public:
    /// Makes all of the save's objects.
    SavedValues(Runtime& runtime, const Data& save);

    Runtime& runtime;
    const Program& program;
    /// The story is not the one that was saved.
    bool edited;
    FramePlacer placer;
    LoadNotes notes;
    /// The first thing found that no release could have written.
    std::string damage;

    [[nodiscard]] Value value(const Data& saved);
    [[nodiscard]] ThingId thing(const std::string& name);
    /// Points handles at their fibers, once those have been read.
    void tieHandles();
    void noteGone(std::string_view what, std::string_view name);
    void refuse(std::string_view what) {
        if (damage.empty()) damage = what;
    }

private:
    Value makeObject(const Data& saved);
    void fillObject(Value object, const Data& saved);
    Value makeLine(const Data& saved);
    ShapeId shape(const std::string& name);

    const Data::List& saved_;
    std::vector<Value> objects_;
    NameMap<ThingId> formerThings_;
    NameMap<ShapeId> formerShapes_;
    std::multimap<std::string_view, TextId> textsById_;
    std::set<std::string> noted_;
};

/// saved_globals.cpp: reads "globals", "counters" and "memories" from `state`.
void readGlobals(SavedValues& values, const Data& state, bool onlyPersistent);

} // namespace troupe::script
