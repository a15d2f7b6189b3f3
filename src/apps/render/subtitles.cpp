#include "apps/render/subtitles.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace troupe::apps {
namespace {

std::string cueTime(Millis time, SubtitleFormat format) {
    const auto padded = [](std::int64_t number, std::size_t digits) {
        const std::string text = cat(number);
        return std::string(digits - std::min(digits, text.size()), '0') + text;
    };
    const std::int64_t ms = time.count();
    return cat(padded(ms / 3'600'000, 2), ':', padded(ms / 60'000 % 60, 2), ':', padded(ms / 1000 % 60, 2),
               format == SubtitleFormat::SubRip ? ',' : '.', padded(ms % 1000, 3));
}

/// Keeps a story's words from being read as tags, or as the times of another cue.
std::string cueEscaped(const std::string& text, SubtitleFormat format) {
    if (format == SubtitleFormat::WebVtt) {
        return replaceAll(replaceAll(replaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    }
    // SubRip has no escapes, so a word joiner, which shows as nothing, breaks up what a player would act on.
    return replaceAll(replaceAll(replaceAll(text, "<", "<\u2060"), "-->", "--\u2060>"), "{", "{\u2060");
}

std::string cueText(const present::StyledText& styled, SubtitleFormat format) {
    std::string out;
    std::string run;
    present::Emphasis open;
    const auto flush = [&] {
        out += cat(open.bold ? "<b>" : "", open.italic ? "<i>" : "", cueEscaped(printable(run), format),
                   open.italic ? "</i>" : "", open.bold ? "</b>" : "");
        run.clear();
    };
    for (std::size_t at = 0, index = 0; at < styled.text.size(); ++index) {
        present::Emphasis wanted;
        for (const present::Emphasis& emphasis : styled.emphases) {
            if (index < emphasis.begin || index >= emphasis.end) continue;
            wanted.bold = wanted.bold || emphasis.bold;
            wanted.italic = wanted.italic || emphasis.italic;
        }
        if (wanted != open) flush();
        open = wanted;
        appendCodePoint(run, nextCodePoint(styled.text, at));
    }
    flush();
    return out;
}

} // namespace

void noteCue(std::vector<Cue>& cues, const world::Event& event) {
    const Data& fields = event.fields;
    if (event.name == "line") {
        Cue cue{event.time,
                event.time + Millis{static_cast<std::int64_t>(fields["duration"].number())},
                fields["id"].text(),
                fields["name"].text(),
                {fields["text"].text()}};
        for (const Data& span : fields["spans"].items()) {
            cue.text.emphases.push_back({static_cast<std::size_t>(span["from"].number()),
                                         static_cast<std::size_t>(span["to"].number()), span["name"].text() == "b",
                                         span["name"].text() == "i"});
        }
        cues.push_back(std::move(cue));
    } else if (event.name == "lineEnd" && fields["skipped"].boolean()) {
        const auto cut =
            std::find_if(cues.rbegin(), cues.rend(), [&](const Cue& cue) { return cue.id == fields["id"].text(); });
        if (cut != cues.rend()) cut->end = std::min(cut->end, event.time);
    }
}

std::string formatSubtitles(const std::vector<Cue>& cues, SubtitleFormat format) {
    std::string out = format == SubtitleFormat::WebVtt ? "WEBVTT\n\n" : "";
    int number = 0;
    for (const Cue& cue : cues) {
        if (cue.end <= cue.start || trim(cue.text.text).empty()) continue;
        out += cat(++number, '\n', cueTime(cue.start, format), " --> ", cueTime(cue.end, format), '\n');
        const std::string words =
            cat(cueEscaped(printable(cue.speaker), format), cue.speaker.empty() ? "" : ": ", cueText(cue.text, format));
        // A blank line would end the cue.
        for (const std::string_view line : split(words, '\n')) {
            if (!trim(line).empty()) out += cat(line, '\n');
        }
        out += '\n';
    }
    return out;
}

} // namespace troupe::apps
