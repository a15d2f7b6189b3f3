#pragma once

#include "script/runtime.hpp"
#include "stage/declarations.hpp"
#include "stage/tableau.hpp"

// Layers of a sprite that show only while the story's state says so. Each of `Sprite::layers` is its look, if any, and
// then a `?` before each term, as in "skin?mood=happy?food>2".
namespace troupe::stage {

/// `mood=happy|content`, `held!=null` or `food>2`.
struct LayerTerm {
    enum class Test : std::uint8_t { Is, IsNot, Above };

    std::string_view name;
    Test test = Test::Is;
    std::string_view values;
};

constexpr char beforeLayerTerm = '?';

/// Nothing for an ordinary layer's name.
[[nodiscard]] std::optional<LayerTerm> parseLayerTerm(std::string_view text);

[[nodiscard]] constexpr std::string_view lookOfLayer(std::string_view layer) {
    return layer.substr(0, layer.find(beforeLayerTerm));
}

/// `depiction` without the layers whose terms do not hold for `owner`. Null when it loses none.
[[nodiscard]] std::shared_ptr<const Depiction> withTermsApplied(const script::Runtime& runtime, script::ThingId owner,
                                                                const Sprite& sprite, const Depiction& depiction);

/// Warns of each term that names nothing in the story.
void checkLayerTerms(Declarations& in, script::ThingId owner, const Sprite& sprite);

} // namespace troupe::stage
