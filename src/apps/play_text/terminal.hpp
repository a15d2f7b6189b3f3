#pragma once

#include "base/time.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::play {

/// Takes keys as they are pressed, and keeps a few live rows below a transcript that scrolls as usual. The terminal is
/// put back as it was by the destructor, on suspension, and on any signal that ends the process. Only one may exist.
class Terminal {
public:
    Terminal();
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// Whether standard input and output are both a terminal that can move its cursor.
    [[nodiscard]] static bool available();

    /// One character as it was typed, or a name such as "up", "enter", "escape" or "f5". Nothing if none comes in time.
    [[nodiscard]] std::optional<std::string> readKey(Millis patience);
    /// The signal that asks the program to end, or 0. A terminal that has gone away counts as SIGHUP.
    [[nodiscard]] static int interruption();

    [[nodiscard]] static int columns();
    [[nodiscard]] static int rows();

    /// Adds whole lines to the transcript, and replaces the live rows, each of which must fit the width.
    void show(std::string_view transcript, const std::vector<std::string>& live);

private:
    bool readMore(Millis patience);
    std::string takeSequence();

    std::string unread_;
    std::vector<std::string> live_;
};

} // namespace troupe::play
