#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace troupe::testing {

/// A running program whose input and outputs are a pseudo-terminal. Waiting fails the test after a minute.
class Child {
public:
    /// Each of `environment` is `NAME=value`, or `NAME` to remove it.
    Child(const std::vector<std::string>& command, const std::vector<std::string>& environment, int columns = 80);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    void send(std::string_view keys) const;
    void signal(int number) const;
    /// Waits for `text` to follow what was last waited for, and gives all up to its end, without escape sequences.
    std::string await(std::string_view text);
    /// The exit status, or 128 plus the signal that ended it.
    int finish();
    void awaitSuspension() const;

    /// Whether the terminal echoes and takes whole lines, as a shell expects.
    [[nodiscard]] bool terminalIsUsual() const;
    [[nodiscard]] const std::string& rawOutput() const { return raw_; }

private:
    bool readSome();

    pid_t process_ = 0;
    int master_ = -1;
    int slave_ = -1;
    std::string raw_;
    std::string plain_;
    bool inSequence_ = false;
    std::size_t awaited_ = 0;
};

} // namespace troupe::testing
