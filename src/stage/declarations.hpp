#pragma once

#include "stage/staging.hpp"

namespace troupe::stage {

/// Reads the fields of declarations into a `Staging`, and reports what makes no sense.
struct Declarations {
    const script::Program& program;
    ArtSource* art;
    Diagnostics& diagnostics;
    Staging& staging;
    /// Art that has been baked, by a key made of all that it depends on.
    std::map<std::string, const Image*> knownImages;
    std::map<std::string, const DepthLayer*> knownDepths;
    std::map<std::string, const Sprite*> knownSprites;

    void complain(script::Position position, std::string message, std::string hint = "");
    /// Passes on the art's own error, at the field that names the file.
    void complain(const script::Constant& field, const Diagnostic& aboutFile);

    /// Null when the declaration does not state the field.
    [[nodiscard]] const script::Constant* stated(script::ThingId thing, std::string_view field) const;
    [[nodiscard]] std::vector<script::ThingId> childrenOf(script::ThingId thing, std::string_view kind) const;

    [[nodiscard]] double number(script::ThingId thing, std::string_view field, double fallback) const;
    /// Reads `[x, y, z]`, or `[x, z]` at the height `y`.
    [[nodiscard]] Point point(const script::Constant& constant, script::Position field, Millimetres y = 0);
    [[nodiscard]] std::vector<Point> points(script::ThingId thing, std::string_view field, Millimetres y = 0);
    [[nodiscard]] std::optional<std::pair<double, double>> pair(script::ThingId thing, std::string_view field);
    [[nodiscard]] std::optional<Colour> colour(script::ThingId thing, std::string_view field);
    [[nodiscard]] const Sprite* sprite(script::ThingId thing, Millimetres height);

    /// Adds `thing` to the end of `list`, and gives its place there.
    std::uint32_t enrol(std::vector<script::ThingId>& list, script::ThingId thing);
};

/// Gives the set its views. `map` is the view that its map supplies, if it has one.
void readViews(Declarations& declarations, SetId set, const std::optional<View>& map);

/// Why `value` cannot be a character's field of that name, or nothing when it can.
[[nodiscard]] std::string faultInTrait(std::string_view field, script::Value value);

} // namespace troupe::stage
