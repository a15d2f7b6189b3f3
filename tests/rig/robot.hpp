#pragma once

#include "rig/model.hpp"

namespace troupe::testing {

constexpr rig::Quaternion quarterAboutY{0, 2896, 0, 2896};
constexpr rig::Quaternion quarterAboutZ{0, 0, 2896, 2896};

/// A metre high, in millimetres. Its one arm reaches half a metre along +x, from a shoulder at 0.8.
inline rig::Model robot() {
    rig::Model model{.height = 1000};
    model.parts = {{"root", 0, {700, 700, 700}},
                   {.name = "chest", .offset = {0, 500, 0}, .volume = {{{-100, -500, -100}, {100, 300, 100}}}},
                   {.name = "arm", .parent = 1, .offset = {100, 300, 0}, .volume = {{{0, -30, -30}, {500, 30, 30}}}},
                   {"hand.R", 2, {500, 0, 0}},
                   {.name = "head", .parent = 1, .offset = {0, 300, 0}, .volume = {{{-80, 0, -80}, {80, 200, 80}}}},
                   {"jaw", 4, {0, 40, 80}},
                   {"chin", 5, {0, 0, 100}}};
    const std::vector<std::uint32_t> second{0, 1'000'000};
    model.clips = {{"raise", second, {{2, {{}, quarterAboutZ}}}},
                   {"up", second, {{2, {quarterAboutZ, quarterAboutZ}}}},
                   {"out", second, {{2, {{}, {}}}}},
                   {"twist", second, {{1, {quarterAboutY, quarterAboutY}}, {2, {quarterAboutZ, quarterAboutZ}}}},
                   {"Walk", second, {{1, {}, {{0, 500, 0}, {0, 400, 0}}}}, 2000},
                   {"drift", second, {{0, {}, {{0, 0, 0}, {0, 0, 9000}}}}},
                   {"grow", second, {{2, {}, {}, {rig::noScale, {2 * rig::one, rig::one, rig::one}}}}},
                   {"jerk", {0, 500'000, 500'000, 1'000'000}, {{2, {{}, {}, quarterAboutZ, quarterAboutZ}}}}};
    return model;
}

} // namespace troupe::testing
