#include "support/command.hpp"

#include "support/places.hpp"

#include <stdexcept>

namespace troupe::testing {

formats::Finished runTroupe(std::vector<std::string> arguments, std::string_view input) {
    arguments.insert(arguments.begin(), troupeCommand().string());
    auto finished = formats::runProgram(arguments, input);
    if (!finished) throw std::runtime_error(finished.error().message);
    return *finished;
}

} // namespace troupe::testing
