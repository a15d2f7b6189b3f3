#include "apps/playthrough.hpp"
#include "base/text.hpp"

namespace troupe::apps {

namespace {

ExitStatus disassembleStory(const Arguments& arguments) {
    const formats::LoadedStory loaded = formats::loadStory(arguments.text("STORY", "."));
    report(loaded.diagnostics);
    if (!loaded.story) return ExitStatus::Fault;
    print(printable(script::disassemble(*loaded.story->program)));
    return ExitStatus::Fine;
}

} // namespace

Verb disasmVerb() {
    return {"disasm",
            "Print the bytecode beside its source",
            "troupe disasm story.troupe",
            {storyArgument()},
            disassembleStory};
}

} // namespace troupe::apps
