#include "tools/transcript.hpp"

#include "base/text.hpp"

namespace troupe::tools {

namespace {

std::string marked(std::string_view mark, const std::string& text) {
    return text.empty() ? cat(mark, "\n") : cat(mark, " ", text, "\n");
}

std::string rawTranscriptOf(const script::Event& event) {
    const Data& fields = event.fields;
    const std::string& text = fields["text"].text();
    if (event.name == "line")
        return fields["name"].text().empty() ? text + "\n" : cat(fields["name"].text(), ": ", text, "\n");
    if (event.name == "print") return text + "\n";
    if (event.name == "chosen") return marked(">", fields["index"].integer() < 0 ? "(cancel)" : text);
    if (event.name == "input") return marked("?", fields["prompt"].text());
    if (event.name == "typed" && fields["asked"].boolean()) return marked(">", text);
    if (event.name == "watch") return marked("watch:", text);
    if (event.name != "choice") return "";
    std::string lines = marked("?", fields["question"].text());
    std::size_t number = 0;
    for (const Data& option : fields["options"].items())
        lines += cat("  ", ++number, ") ", option["text"].text(), "\n");
    return lines;
}

} // namespace

std::string transcriptOf(const script::Event& event) {
    return printable(rawTranscriptOf(event));
}

} // namespace troupe::tools
