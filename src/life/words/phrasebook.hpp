#pragma once

#include "screenplay/strings.hpp"
#include "script/program.hpp"

#include <memory>

// Typed requests: from a sentence to the rules that it fires. Nothing here has state or reads a world.
namespace troupe::life {

struct Understanding {
    /// The `request`s that fired, in order, each once.
    std::vector<script::ThingId> requests;
    /// The `concept`s with a weight that were said, each once.
    std::vector<script::ThingId> courtesies;
    /// The words that are in no concept and are no part of the grammar, as they were typed, each once.
    std::vector<std::string> unknown;
    /// The `request`s that would have fired but for a "don't".
    std::vector<script::ThingId> refused;
};

struct WordTables;

/// A story's concepts and requests, in each of its locales. It never changes, so worlds share it.
class Phrasebook {
public:
    Phrasebook() = default;
    /// `strings` is `Story::strings`. With `warns`, it also reports words and rules that can have no effect.
    Phrasebook(const script::Program& program, std::span<const screenplay::StringTable> strings, bool warns,
               Diagnostics& diagnostics);

    /// `text` may be any bytes. A locale with no translation, or an empty one, is the story's own.
    [[nodiscard]] Understanding understand(std::string_view text, std::string_view locale) const;

private:
    std::shared_ptr<const WordTables> tables_;
};

/// The line id under which the words of the concept `name` are translated, with commas between them.
[[nodiscard]] std::string wordsLineId(std::string_view name);

/// Adds `concept` and `request`. Both have a number `weight`, and a request's `does` is an activity or null.
void addWordKinds(script::Vocabulary& vocabulary);

} // namespace troupe::life
