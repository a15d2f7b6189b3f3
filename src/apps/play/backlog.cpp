#include "apps/play/backlog.hpp"

#include "base/hash.hpp"
#include "base/utf8.hpp"

namespace troupe::play {

namespace {

present::StyledText emphasised(const Data& text, const Data& spans) {
    present::StyledText words{text.text()};
    for (const Data& span : spans.items()) {
        const std::string& name = span["name"].text();
        if (name == "b" || name == "i")
            words.emphases.push_back({static_cast<std::size_t>(span["from"].integer()),
                                      static_cast<std::size_t>(span["to"].integer()), name == "b", name == "i"});
    }
    return words;
}

} // namespace

std::optional<Entry> entryOf(const script::Event& event) {
    const Data& fields = event.fields;
    const std::string& text = fields["text"].text();
    if (event.name == "line")
        return Entry{Entry::Kind::Line, fields["name"].text(), emphasised(fields["text"], fields["spans"])};
    if (event.name == "print") return Entry{Entry::Kind::Print, "", {text}};
    if (event.name == "watch") return Entry{Entry::Kind::Print, "", {"watch: " + text}};
    if (event.name == "typed") return Entry{Entry::Kind::Answer, "", {text}};
    if (event.name == "chosen")
        return Entry{Entry::Kind::Answer, "", {fields["index"].integer() < 0 ? "(cancel)" : text}};
    const Data& question = fields[event.name == "choice" ? "question" : "prompt"];
    if ((event.name != "choice" && event.name != "input") || question.text().empty()) return std::nullopt;
    return Entry{Entry::Kind::Question, "", emphasised(question, fields["spans"])};
}

std::size_t colourIndexOf(std::string_view speaker, std::size_t count) {
    return hashBytes(speaker) % count;
}

void Backlog::add(Entry entry) {
    entries_.push_back(std::move(entry));
    if (entries_.size() <= mostEntries) return;
    entries_.pop_front();
    ++forgotten_;
}

void Backlog::revise(Entry entry, std::size_t among) {
    for (auto old = entries_.rbegin(); old != entries_.rend() && among-- > 0; ++old) {
        if (old->kind != entry.kind || old->speaker != entry.speaker) continue;
        *old = std::move(entry);
        return;
    }
    add(std::move(entry));
}

void Backlog::cutTo(std::size_t total) {
    forgotten_ = std::min(forgotten_, total);
    entries_.resize(std::min(entries_.size(), total - forgotten_));
}

Data Backlog::toData(std::size_t count) const {
    Data::List list;
    for (std::size_t i = entries_.size() - std::min(count, entries_.size()); i < entries_.size(); ++i)
        list.emplace_back(Data::Record{{"kind", static_cast<int>(entries_[i].kind)},
                                       {"speaker", entries_[i].speaker},
                                       {"text", entries_[i].words.text}});
    return list;
}

Backlog Backlog::from(const Data& data) {
    Backlog backlog;
    for (const Data& item : data.items()) {
        const auto kind = std::clamp<std::int64_t>(item["kind"].integer(), 0, static_cast<int>(Entry::Kind::Print));
        backlog.add(
            {static_cast<Entry::Kind>(kind), mendUtf8(item["speaker"].text()), {mendUtf8(item["text"].text())}});
    }
    return backlog;
}

} // namespace troupe::play
