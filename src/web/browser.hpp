#pragma once

#include "base/data.hpp"

// What the page does for the player. page/engine.js supplies each of these.
#define FROM_PAGE(name) extern "C" __attribute__((import_module("page"), import_name(#name)))

namespace troupe::web {

/// Hands over the result of the call that is being made.
FROM_PAGE(answer) void pageAnswer(const char* bytes, std::size_t size);

/// Puts rows of red, green, blue and alpha on the canvas.
FROM_PAGE(show) void pageShow(const std::uint32_t* pixels, int left, int top, int width, int height);

/// Wraps the text that a JSON request describes, and gives the number of lines, which the next two calls count from 0.
FROM_PAGE(wrapText) int pageWrapText(const char* request, std::size_t size);
FROM_PAGE(lineWidth) double pageLineWidth(int line);
/// Draws a line from the point `x` on the baseline `y`, as a byte of ink for each pixel.
FROM_PAGE(inkLine) void pageInkLine(int line, std::uint8_t* coverage, int width, int height, double x, double y);

/// How many frames a sound has at the mixer's rate: -1 while it is being decoded, and 0 when it cannot be.
FROM_PAGE(openSound) int pageOpenSound(const char* bytes, std::size_t size);
/// Reads frames, all of which the sound has, as left and right in turn.
FROM_PAGE(readSound) void pageReadSound(const char* bytes, int first, int count, float* out);

inline void answer(std::string_view bytes) {
    pageAnswer(bytes.data(), bytes.size());
}

} // namespace troupe::web
