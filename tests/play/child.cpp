#include "child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace troupe::testing {

namespace {

struct Patience {
    std::chrono::steady_clock::time_point end = std::chrono::steady_clock::now() + std::chrono::minutes(1);

    void check(std::string_view wanted, const std::string& output) const {
        if (std::chrono::steady_clock::now() > end)
            throw std::runtime_error("waited in vain for " + std::string(wanted) + " after:\n" + output);
    }
};

[[noreturn]] void become(std::vector<std::string> command, const std::vector<std::string>& environment, int terminal) {
    // A group of its own, under this process, can be suspended.
    setpgid(0, 0);
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(terminal, descriptor);
    for (const std::string& setting : environment) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
            unsetenv(setting.c_str());
        else
            setenv(setting.substr(0, equals).c_str(), setting.c_str() + equals + 1, 1);
    }
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    execvp(words[0], words.data());
    _exit(127);
}

} // namespace

Child::Child(const std::vector<std::string>& command, const std::vector<std::string>& environment, int columns)
    : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0) throw std::runtime_error("no pseudo-terminal");
    slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
    const winsize size{24, static_cast<unsigned short>(columns)};
    ioctl(master_, TIOCSWINSZ, &size);
    process_ = fork();
    if (process_ < 0) throw std::runtime_error("cannot start a process");
    if (process_ == 0) become(command, environment, slave_);
}

Child::~Child() {
    if (process_ > 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(master_);
    close(slave_);
}

void Child::send(std::string_view keys) const {
    if (write(master_, keys.data(), keys.size()) < 0) throw std::runtime_error("cannot type");
}

void Child::signal(int number) const {
    if (process_ > 0) kill(process_, number);
}

bool Child::readSome() {
    pollfd output{master_, POLLIN, 0};
    char bytes[4096];
    const ssize_t count = poll(&output, 1, 10) > 0 ? read(master_, bytes, sizeof bytes) : 0;
    if (count <= 0) return false;
    for (const char c : std::string_view(bytes, static_cast<std::size_t>(count))) {
        raw_ += c;
        if (c == '\x1B' || inSequence_)
            inSequence_ = c == '[' || c < '@';
        else if (c != '\r')
            plain_ += c;
    }
    return true;
}

std::string Child::await(std::string_view text) {
    const Patience patience;
    while (plain_.find(text, awaited_) == std::string::npos) {
        patience.check(text, plain_);
        readSome();
    }
    const std::size_t from = std::exchange(awaited_, plain_.find(text, awaited_) + text.size());
    return plain_.substr(from, awaited_ - from);
}

int Child::finish() {
    const Patience patience;
    int status = 0;
    while (waitpid(process_, &status, WNOHANG) == 0) {
        patience.check("the end", plain_);
        readSome();
    }
    process_ = 0;
    while (readSome()) continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void Child::awaitSuspension() const {
    waitpid(process_, nullptr, WUNTRACED);
}

bool Child::terminalIsUsual() const {
    termios mode{};
    tcgetattr(slave_, &mode);
    return (mode.c_lflag & ICANON) != 0 && (mode.c_lflag & ECHO) != 0;
}

} // namespace troupe::testing
