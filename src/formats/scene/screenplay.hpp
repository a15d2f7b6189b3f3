#pragma once

#include "formats/scene/subtitles.hpp"
#include "formats/yarn/names.hpp"

#include <set>

namespace troupe::formats::scene {

/// A scene's actors and screenplay items, which it writes as Troupe source.
class Screenplay {
public:
    /// All must outlive it.
    Screenplay(const Chunk& root, const Subtitles& subtitles, yarn::Names& names, std::vector<std::string>& warnings);

    [[nodiscard]] std::string characters() const;
    /// Empty for an actor that the scene does not have.
    [[nodiscard]] std::string nameOf(screenplay::ActorId actor) const;

    /// The statement for a `scnDialogLineEvent`, or nothing when its item is missing.
    [[nodiscard]] std::string line(const Chunk& event, screenplay::NodeId section);
    /// The literal and tags of a choice's option.
    [[nodiscard]] std::string option(const Chunk& option, screenplay::NodeId choice);
    /// Warns of an event id that is taken, and of an animation that none of the scene's sets lists.
    void checkEvent(const Chunk& event, screenplay::NodeId section);
    void warnOfUnscheduled();

    /// Each string that has been written, with its literal.
    [[nodiscard]] const std::map<screenplay::StringId, std::string>& written() const { return written_; }

private:
    struct Actor {
        std::string name;
        std::string shown;
        bool hasLipSync = false;
    };
    struct Item {
        Chunk chunk;
        bool scheduled = false;
    };
    using Items = std::map<screenplay::ItemId, Item>;

    void readActors(const Chunk& root, yarn::Names& names);
    void readItems(const Chunk& store, const char* list, Items& items);
    [[nodiscard]] std::string shown(Item& item, std::string_view caption);

    std::map<screenplay::StringId, screenplay::Forms> strings_;
    std::vector<std::string>& warnings_;
    std::map<screenplay::ActorId, Actor> actors_;
    Items lines_;
    Items options_;
    std::set<screenplay::EventId> events_;
    std::set<std::string_view> animations_;
    std::map<screenplay::StringId, std::string> written_;
};

/// The text that everyone but a male player with a form of his own is shown.
[[nodiscard]] inline const std::string& usualForm(const screenplay::Forms& forms) {
    return forms.any.empty() ? forms.male : forms.any;
}

/// Milliseconds as a number of seconds.
[[nodiscard]] std::string inSeconds(std::uint64_t milliseconds);

} // namespace troupe::formats::scene
