#include "apps/console.hpp"
#include "formats/files.hpp"
#include "world/save_file.hpp"

namespace troupe::apps {

namespace {

ExitStatus inspectSave(const Arguments& arguments) {
    const std::string file = arguments.text("SAVE");
    const Result<std::string> bytes = formats::readFile(file, world::largestSave);
    if (!bytes) return fault(bytes.error());
    const Result<Data> tree = world::openSave(*bytes, file);
    if (!tree) return fault(tree.error());
    Data::Record shown{{"format", world::saveFormatVersion}};
    // The outlines are pages of hashes that mean nothing to a reader.
    for (const Data::Member& member : tree->members())
        if (member.key != "outlines") shown.push_back(member);
    print(toJson(shown, true) + "\n");
    return ExitStatus::Fine;
}

} // namespace

Verb inspectVerb() {
    return {"inspect",
            "Print a save as JSON",
            "troupe inspect quick.save",
            {{"SAVE", "FILE", "The save", false, true}},
            inspectSave};
}

} // namespace troupe::apps
