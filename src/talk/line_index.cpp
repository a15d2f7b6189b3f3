#include "talk/line_index.hpp"

#include "script/template.hpp"

namespace troupe::talk {
namespace {

std::string withoutMarkup(std::string_view source) {
    std::string plain;
    for (const script::Piece& piece : script::parseTemplate(source).pieces)
        if (piece.kind == script::Piece::Kind::Plain) plain += piece.text;
    return plain;
}

} // namespace

script::TextId LineIndex::withId(const std::string& id) const {
    if (byId_.empty())
        for (std::uint32_t i = 0; i < program_->texts.size(); ++i)
            if (!program_->texts[i].computed) byId_.emplace(program_->texts[i].id, script::TextId{i});
    const auto found = byId_.find(id);
    return found == byId_.end() ? script::TextId{} : found->second;
}

script::TextId LineIndex::find(const std::string& key, std::string_view speaker) const {
    if (const script::TextId id = withId(key)) return id;
    if (bySubtitle_.empty()) {
        for (std::uint32_t i = 0; i < program_->texts.size(); ++i) {
            const script::Text& text = program_->texts[i];
            if (text.computed) continue;
            bySubtitle_[std::string(text.source.asText())].push_back({i});
            if (text.placeholders.empty()) bySubtitle_[withoutMarkup(text.source.asText())].push_back({i});
        }
    }
    const auto found = bySubtitle_.find(key);
    if (found == bySubtitle_.end()) return {};
    for (const script::TextId id : found->second)
        if ((*program_)[id].speaker == speaker) return id;
    return found->second.front();
}

} // namespace troupe::talk
