#include "apps/playthrough.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace troupe::apps {

namespace {

Data diagnosticsAsData(const Diagnostics& diagnostics) {
    Data::List listed;
    for (const Diagnostic& each : diagnostics)
        listed.emplace_back(Data::Record{{"file", each.place.file},
                                         {"line", each.place.line},
                                         {"column", each.place.column},
                                         {"severity", nameOf(each.severity)},
                                         {"message", each.message},
                                         {"hint", each.hint}});
    return listed;
}

ExitStatus checkStory(const Arguments& arguments) {
    formats::LoadedStory loaded = formats::loadStory(arguments.text("STORY", "."), {.warnings = true});
    Diagnostics& found = loaded.diagnostics;
    const auto count = [&](Severity severity) {
        return static_cast<std::size_t>(std::count_if(
            found.begin(), found.end(), [&](const Diagnostic& each) { return each.severity == severity; }));
    };
    if (arguments.has("--json")) {
        print(toJson(Data::Record{{"errors", count(Severity::Error)},
                                  {"warnings", count(Severity::Warning)},
                                  {"diagnostics", diagnosticsAsData(found)}}) +
              "\n");
    } else {
        report(found);
        print(cat(counted(count(Severity::Error), "error"), ", ", counted(count(Severity::Warning), "warning"), "\n"));
    }
    return hasErrors(found) ? ExitStatus::Fault : ExitStatus::Fine;
}

} // namespace

Verb checkVerb() {
    return {"check",
            "Report errors and warnings, without playing",
            "troupe check my-story",
            {storyArgument(), {"--json", "", "Print them as JSON"}},
            checkStory};
}

} // namespace troupe::apps
