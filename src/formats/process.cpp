#include "formats/process.hpp"

#include "base/text.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace troupe::formats {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string contentsOf(const Stream& stream) {
    std::rewind(stream.get());
    std::string bytes;
    char block[1 << 14];
    while (const std::size_t count = std::fread(block, 1, sizeof block, stream.get())) bytes.append(block, count);
    return bytes;
}

} // namespace

Result<Finished> runProgram(const std::vector<std::string>& arguments, std::string_view input) {
    const auto cannotRun = [&](int error) {
        return failure("", cat("cannot run ", arguments[0], ": ", std::strerror(error)));
    };
    // Temporary files, unlike pipes, cannot fill up and leave both sides waiting.
    const auto temporary = [] { return Stream(std::tmpfile(), std::fclose); };
    const std::array<Stream, 3> streams{temporary(), temporary(), temporary()};
    if (!streams[0] || !streams[1] || !streams[2]) return cannotRun(errno);
    if (!input.empty()) std::fwrite(input.data(), 1, input.size(), streams[0].get());
    std::rewind(streams[0].get());

    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, fileno(streams[i].get()), i);
    pid_t child = 0;
    const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return cannotRun(error);

    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return cannotRun(errno);
    return Finished{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contentsOf(streams[1]),
                    contentsOf(streams[2])};
}

} // namespace troupe::formats
