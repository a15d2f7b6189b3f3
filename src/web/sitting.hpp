#pragma once

#include "world/pack.hpp"
#include "world/rewind.hpp"
#include "world/world.hpp"

namespace troupe::web {

[[nodiscard]] Data toData(const Diagnostics& diagnostics);

/// One visit to a story: its world, the points to go back to, and the edit that is waiting. Where a call gives `Data`,
/// that is a list of diagnostics.
class Sitting {
public:
    /// Each makes the story that the next `begin` or `reload` takes up. A page opens one pack at most.
    [[nodiscard]] Data openPack(std::string bytes);
    [[nodiscard]] Data compile(std::string_view text);

    /// Plays the newest story that compiled, from its start.
    void begin(std::uint64_t seed, std::string locale, std::string_view persistent);
    /// Moves the playthrough onto the newest story that compiled.
    [[nodiscard]] Data reload();
    [[nodiscard]] Data load(std::string_view save, const std::string& file);

    /// Gives false when there is more of this moment's work to do.
    bool advance(Millis elapsed);
    [[nodiscard]] Data give(const world::Input& input);
    /// Gives how many events had been handed out at the point that it went back to, or -1 when there is none.
    [[nodiscard]] int rewind(bool toChoice);
    /// The events since the last call, as a JSON array. It also notes the point to come back to, if one is due.
    [[nodiscard]] std::string takeEvents();
    /// Where the fiber that does not wait has got to.
    [[nodiscard]] Data whereBusy() const;

    [[nodiscard]] world::World& world() { return *world_; }
    [[nodiscard]] const world::Pack* pack() const { return pack_ ? &*pack_ : nullptr; }

private:
    [[nodiscard]] Data keep(world::MadeStory made);
    void forgetThePast();

    std::string packBytes_;
    std::optional<world::Pack> pack_;
    std::unique_ptr<world::Story> edited_;
    std::unique_ptr<world::Story> story_;
    std::unique_ptr<world::World> world_;

    world::Rewind rewind_;
    bool pointDue_ = false;
    bool atNewestPoint_ = false;
    /// How many events have been handed out, by which the page cuts its backlog after a rewind.
    std::size_t eventCount_ = 0;
};

} // namespace troupe::web
