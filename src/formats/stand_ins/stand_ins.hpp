#pragma once

#include "formats/model/draft.hpp"

// Models that need no file.
namespace troupe::formats::draft {

[[nodiscard]] Draft makeToddler();
[[nodiscard]] Draft makeDog();
[[nodiscard]] Draft makeBall();
[[nodiscard]] Draft makeTeddy();
[[nodiscard]] Draft makeBlock();

struct StandInModel {
    std::string_view name;
    Draft (*make)();
};

constexpr std::array<StandInModel, 5> standInModels{
    {{"toddler", makeToddler}, {"dog", makeDog}, {"ball", makeBall}, {"teddy", makeTeddy}, {"block", makeBlock}}};

} // namespace troupe::formats::draft
