#include "formats/scene/screenplay.hpp"

#include "base/text.hpp"
#include "script/template.hpp"

namespace troupe::formats::scene {

using screenplay::ActorId;
using screenplay::ItemId;

namespace {

constexpr std::uint64_t unsetId = 0xFFFFFFFF;

} // namespace

std::string inSeconds(std::uint64_t milliseconds) {
    return cat(static_cast<double>(milliseconds) / 1000);
}

Screenplay::Screenplay(const Chunk& root, const Subtitles& subtitles, yarn::Names& names,
                       std::vector<std::string>& warnings)
    : warnings_(warnings) {
    if (const auto own = subtitles.byLocale.find(subtitles.ownLocale()); own != subtitles.byLocale.end())
        strings_ = own->second;
    readActors(root, names);
    readItems(root["screenplayStore"], "lines", lines_);
    readItems(root["screenplayStore"], "options", options_);
    for (const char* list : {"cinematicAnimNames", "gameplayAnimNames", "dynamicAnimNames"})
        for (const Chunk& set : root["resouresReferences"].all(list))
            for (const char* key : {"animationNames", "animNames"})
                for (const Chunk& name : set.all(key)) animations_.insert(name.text());
}

void Screenplay::readActors(const Chunk& root, yarn::Names& names) {
    // The format itself misspells this key.
    const std::size_t sets = root["resouresReferences"].all("lipsyncAnimSets").size();
    for (const auto& [list, key] : {std::pair("actors", "actorName"), std::pair("playerActors", "playerName")}) {
        for (const Chunk& actor : root.all(list)) {
            const auto id = actor.id<ActorId>("actorId");
            const std::string label(!actor.text(key).empty() ? actor.text(key) : list[0] == 'p' ? "Player" : "Actor");
            const screenplay::LipSyncSetId set{actor.whole("lipsyncAnimSet", unsetId)};
            if (set.number != unsetId && set.number >= sets)
                warnings_.push_back(cat("actor '", label, "' uses lip-sync set ", set.number, ", and the scene has ",
                                        counted(sets, "set")));
            if (actors_.contains(id))
                warnings_.push_back(cat("duplicate id: two actors are numbered ", id.number));
            else
                actors_[id] = {names.claim(yarn::joinedName("A " + replaceAll(label, "_", " ")).substr(1)), label,
                               set.number < sets};
        }
    }
}

void Screenplay::readItems(const Chunk& store, const char* list, Items& items) {
    for (const Chunk& item : store.all(list))
        if (!items.emplace(item.id<ItemId>("itemId"), Item{item}).second)
            warnings_.push_back(
                cat("duplicate id: two of the screenplay's ", list, " are item ", item.whole("itemId")));
}

std::string Screenplay::characters() const {
    std::string source;
    for (const auto& [id, actor] : actors_)
        source += cat(
            "character ", actor.name,
            actor.name == actor.shown ? "" : cat(" { name: \"", script::escapeForShowing(actor.shown), "\" }"), "\n");
    return source;
}

std::string Screenplay::nameOf(ActorId actor) const {
    const auto found = actors_.find(actor);
    return found == actors_.end() ? "" : found->second.name;
}

std::string Screenplay::shown(Item& item, std::string_view caption) {
    const auto id = item.chunk.id<screenplay::StringId>("locstringId");
    std::string text = usualForm(strings_[id]);
    if (text.empty() && !item.scheduled)
        warnings_.push_back(cat("string ", id.number, " of item ", item.chunk.whole("itemId"), " has no text, so its ",
                                caption.empty() ? "id" : "caption", " is shown"));
    if (text.empty()) text = caption.empty() ? cat(id.number) : std::string(caption);
    item.scheduled = true;
    written_[id] = script::escapeForShowing(text);
    const std::uint64_t mask = item.chunk["usage"].whole("playerGenderMask");
    return cat('"', written_[id], "\" #line:", id.number,
               mask == forMale     ? " #only:male"
               : mask == forFemale ? " #only:female"
                                   : "");
}

std::string Screenplay::line(const Chunk& event, screenplay::NodeId section) {
    const auto found = lines_.find(event.id<ItemId>("screenplayLineId"));
    if (found == lines_.end()) {
        warnings_.push_back(cat("event ", event.text("id"), " of node ", section.number, " plays item ",
                                event.whole("screenplayLineId"), ", which is missing from the screenplay"));
        return "";
    }
    const Chunk& item = found->second.chunk;
    const ActorId speakerId{item.whole("speaker", unsetId)};
    const std::string speaker = nameOf(speakerId), addressee = nameOf({item.whole("addressee", unsetId)});
    const std::string_view lips = item.text("femaleLipsyncAnimationName").empty()
                                      ? item.text("maleLipsyncAnimationName")
                                      : item.text("femaleLipsyncAnimationName");
    if (speaker.empty())
        warnings_.push_back(
            cat("item ", found->first.number, " is said by actor ", speakerId.number, ", who is missing"));
    else if (!lips.empty() && !actors_[speakerId].hasLipSync)
        warnings_.push_back(
            cat("item ", found->first.number, " names the lip sync '", lips, "', and its speaker has no lip-sync set"));
    return cat(speaker.empty()     ? ""
               : addressee.empty() ? speaker + " "
                                   : cat(speaker, " to ", addressee, " "),
               shown(found->second, ""), " #lasts:", inSeconds(event.whole("duration")), " #event:", event.whole("id"));
}

std::string Screenplay::option(const Chunk& option, screenplay::NodeId choice) {
    const auto id = option.id<ItemId>("screenplayOptionId");
    const std::string_view caption = option.text("caption");
    if (const auto found = options_.find(id); found != options_.end()) return shown(found->second, caption);
    warnings_.push_back(
        cat("choice ", choice.number, " offers item ", id.number, ", which is missing from the screenplay"));
    return cat('"', caption.empty() ? cat("item ", id.number) : script::escapeForShowing(caption), '"');
}

void Screenplay::checkEvent(const Chunk& event, screenplay::NodeId section) {
    const auto id = event.id<screenplay::EventId>("id");
    // WolvenKit leaves a new event's id at 0 or at the highest number.
    if (id.number != 0 && id.number != ~std::uint64_t{0} && !events_.insert(id).second)
        warnings_.push_back(
            cat("duplicate id: event ", id.number, " of node ", section.number, " has the id of another"));
    for (const Chunk& name : event["animName"].all("unk1"))
        if (!animations_.empty() && !name.text().empty() && !animations_.contains(name.text()))
            warnings_.push_back(cat("event ", id.number, " of node ", section.number, " plays the animation '",
                                    name.text(), "', which is in none of the scene's sets"));
}

void Screenplay::warnOfUnscheduled() {
    for (const Items* items : {&lines_, &options_})
        for (const auto& [id, item] : *items)
            if (!item.scheduled)
                warnings_.push_back(
                    cat("item ", id.number, " (string ", item.chunk.whole("locstringId"), ") is never scheduled"));
}

} // namespace troupe::formats::scene
