#include "formats/yarn/import.hpp"

#include "base/result.hpp"

namespace troupe::formats {

YarnImport importYarn(const std::vector<YarnFile>& files, std::string_view /*start*/) {
    return {.diagnostics = {failure(files.empty() ? "" : files.front().name, "this build cannot read Yarn files")}};
}

} // namespace troupe::formats
