#pragma once

#include <troupe.hpp>

#include <gtest/gtest.h>

namespace troupe::testing {

/// What a test needs of an event, after the next poll.
struct Polled {
    TroupeEventKind kind = TROUPE_OTHER;
    std::int64_t time = 0;
    TroupeTicket ticket = 0;
    bool again = false;
    std::string who, text, items, json;
};

/// A world as a host has it.
class Hosted : public api::World {
public:
    explicit Hosted(std::string_view source, std::uint32_t flags = 0) : Hosted(source, {.flags = flags}) {}
    Hosted(std::string_view source, const TroupeWorldDef& def) : World(api::Story(source, "test.troupe"), def) {}

    /// Polls every event, and gives those of that kind.
    std::vector<Polled> polled(TroupeEventKind kind) {
        std::vector<Polled> all = polled();
        std::erase_if(all, [&](const Polled& each) { return each.kind != kind; });
        return all;
    }
    std::vector<Polled> polled() {
        std::vector<Polled> all;
        while (const TroupeEvent* event = poll())
            all.push_back({event->kind, event->time, event->ticket, event->again != 0, event->who, event->text,
                           json(TroupeValue{TROUPE_LIST, 0, nullptr, event->count, event->items}), event->json});
        return all;
    }
    /// The one event of that kind in the next stretch of time.
    Polled only(TroupeEventKind kind, double milliseconds = 0) {
        advance(milliseconds);
        const std::vector<Polled> all = polled(kind);
        EXPECT_EQ(all.size(), 1U) << "events of kind " << kind;
        return all.empty() ? Polled{} : all[0];
    }
    /// What is printed, and any error, in the next stretch of time.
    std::string printed(double milliseconds = 0) {
        advance(milliseconds);
        std::string all;
        for (const Polled& each : polled())
            if (each.kind == TROUPE_PRINT || each.kind == TROUPE_ERROR) all += each.text + "\n";
        return all;
    }
    std::string variable(const char* name) { return json(get(name)); }
};

/// Passes when the call failed with that status, and the message has that in it.
inline ::testing::AssertionResult failed(TroupeStatus given, TroupeStatus wanted, const void* handle,
                                         std::string_view part) {
    const std::string_view message = troupe_error(handle);
    if (given == wanted && message.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "status " << given << ": " << message;
}

} // namespace troupe::testing
