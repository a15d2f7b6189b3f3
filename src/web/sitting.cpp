#include "web/sitting.hpp"

#include "base/utf8.hpp"
#include "talk/choice.hpp"
#include "talk/speech.hpp"

#include <utility>

namespace troupe::web {

Data toData(const Diagnostics& diagnostics) {
    Data::List list;
    for (const Diagnostic& each : diagnostics)
        list.emplace_back(Data::Record{{"severity", nameOf(each.severity)},
                                       {"line", each.place.line},
                                       {"column", each.place.column},
                                       {"message", each.message},
                                       {"hint", each.hint}});
    return list;
}

Data Sitting::keep(world::MadeStory made) {
    if (made.story) edited_ = std::move(made.story);
    return toData(made.diagnostics);
}

Data Sitting::openPack(std::string bytes) {
    packBytes_ = std::move(bytes);
    Result<world::Pack> opened = world::Pack::open(packBytes_);
    if (!opened) return toData({opened.error()});
    return keep(pack_.emplace(std::move(*opened)).story());
}

Data Sitting::compile(std::string_view text) {
    const std::string name = "main.troupe";
    Result<std::string> source = decodeText(text, name);
    if (!source) return toData({source.error()});
    world::StoryOptions options{.compiling = {.warnings = true}};
    // A mistake must stop at an error, well before the browser stops the page.
    options.manifest.limits.heapBytes = std::size_t{128} << 20;
    options.manifest.limits.fibers = 100'000;
    return keep(world::makeStory({name, std::move(*source)}, std::move(options)));
}

void Sitting::forgetThePast() {
    rewind_.clear();
    pointDue_ = atNewestPoint_ = false;
}

void Sitting::begin(std::uint64_t seed, std::string locale, std::string_view persistent) {
    world::Settings settings{.seed = seed, .locale = std::move(locale)};
    if (world_) settings.preferences = world_->systems().talk.preferences;
    world_.reset();
    if (edited_) story_ = std::move(edited_);
    world_ = std::make_unique<world::World>(*story_, std::move(settings));
    // What an older story kept may no longer fit, which is no reason not to play.
    if (!persistent.empty()) (void)world_->setPersistent(persistent);
    (void)world_->start();
    forgetThePast();
}

Data Sitting::reload() {
    if (!edited_) return toData({});
    auto moved = std::make_unique<world::World>(*edited_, world_->settings());
    moved->systems().talk.preferences = world_->systems().talk.preferences;
    const Result<world::LoadReport> report = moved->load(world_->save(), "");
    if (!report) return toData({report.error()});
    world_ = std::move(moved);
    story_ = std::move(edited_);
    forgetThePast();
    Diagnostics notes;
    for (const std::string& note : report->notes) notes.push_back({.message = note, .severity = Severity::Note});
    return toData(notes);
}

Data Sitting::load(std::string_view save, const std::string& file) {
    const Result<world::LoadReport> report = world_->load(save, file);
    if (!report) return toData({report.error()});
    forgetThePast();
    return toData({});
}

bool Sitting::advance(Millis elapsed) {
    const world::Progress progress = world_->advance(elapsed);
    return progress != world::Progress::Busy && progress != world::Progress::Failed;
}

Data Sitting::give(const world::Input& input) {
    const Status taken = world_->give(input);
    return taken ? toData({}) : toData({taken.error()});
}

int Sitting::rewind(bool toChoice) {
    const std::optional<world::Rewind::Mark> mark = rewind_.back(toChoice, atNewestPoint_);
    if (!mark) return -1;
    const std::string persistent = world_->persistent();
    const std::string locale = world_->locale();
    world_->restore(rewind_.newest());
    (void)world_->setPersistent(persistent);
    if (world_->locale() != locale) (void)world_->setLocale(locale);
    talk::Talk& talk = world_->systems().talk;
    for (const talk::Speech& speech : talk.speeches) talk::announce(talk, speech, true);
    talk::announcePrompt(talk, true);
    atNewestPoint_ = true;
    pointDue_ = false;
    return static_cast<int>(mark->entries);
}

std::string Sitting::takeEvents() {
    std::string json = "[";
    for (world::Event& event : world_->takeEvents()) {
        const std::string_view name = event.name;
        Data& fields = event.fields;
        if (name == "line" || name == "choice" || name == "input")
            pointDue_ = pointDue_ || !fields["again"].boolean() || rewind_.size() == 0;
        else if (name == "lineEnd" || name == "chosen" || name == "typed")
            atNewestPoint_ = false;
        else if (name == "command" && fields["name"].text() == "barrier" && fields["target"].text() == "story")
            rewind_.clear();
        else if (name == "error")
            fields.add("problems", toData({world_->systems().runtime.lastError}));
        json.append(json.size() > 1 ? "," : "").append(toJson(event));
        ++eventCount_;
    }
    if (pointDue_ && world_->settled()) {
        pointDue_ = false;
        const bool asking = world_->prompt() != nullptr;
        if (asking || !world_->systems().talk.speeches.empty()) {
            rewind_.push(world_->snapshot(), {.atChoice = asking, .entries = eventCount_});
            atNewestPoint_ = true;
        }
    }
    return json + "]";
}

Data Sitting::whereBusy() const {
    const script::Runtime& runtime = world_->systems().runtime;
    script::Position where;
    for (const script::FiberId fiber : runtime.liveFibers()) {
        const std::vector<script::StackEntry> stack = runtime.stackOf(fiber);
        const bool runs = runtime.fibers[fiber.index].state == script::Fiber::State::Running;
        if (!stack.empty() && (runs || !where)) where = stack.front().position;
    }
    return toData({runtime.program.sources.diagnostic(where, "the story has not waited for a long time",
                                                      "this looks like an endless loop")});
}

} // namespace troupe::web
