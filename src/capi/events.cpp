#include "capi/handles.hpp"

#include <algorithm>

namespace troupe::capi {

namespace {

/// Which of an event's fields become the members of `TroupeEvent`.
struct EventShape {
    std::string_view name;
    TroupeEventKind kind = TROUPE_OTHER;
    const char* who = nullptr;
    const char* text = nullptr;
    const char* items = nullptr;
};

constexpr EventShape eventShapes[] = {
    {"line", TROUPE_LINE, "name", "text"},
    {"lineEnd", TROUPE_LINE_END},
    {"choice", TROUPE_CHOICE, nullptr, "question", "options"},
    {"input", TROUPE_INPUT, nullptr, "prompt"},
    {"chosen", TROUPE_ANSWERED, nullptr, "text"},
    {"typed", TROUPE_ANSWERED, nullptr, "text"},
    {"withdrawn", TROUPE_ANSWERED},
    {"command", TROUPE_COMMAND, "target", "name", "args"},
    {"commandEnd", TROUPE_COMMAND_END, "target", "name"},
    {"walk", TROUPE_WALK, "actor", nullptr, "route"},
    {"walkEnd", TROUPE_WALK_END, "actor"},
    {"cancel", TROUPE_CANCEL},
    {"return", TROUPE_RETURN, nullptr, "name", "value"},
    {"loaded", TROUPE_LOADED, nullptr, nullptr, "notes"},
    {"print", TROUPE_PRINT, nullptr, "text"},
    {"error", TROUPE_ERROR, nullptr, "message", "stack"},
    {"end", TROUPE_END},
};

EventShape shapeOf(const world::Event& event) {
    // The engine's own commands are not for the host to carry out, and text that nobody asked for answers nothing.
    if (event.name == "command" && event.fields.find("ticket") == nullptr) return {};
    if (event.name == "typed" && !event.fields["asked"].boolean()) return {};
    for (const EventShape& shape : eventShapes)
        if (shape.name == event.name) return shape;
    return {};
}

const TroupeEvent* showEvent(WorldBody& body, world::Event event) {
    const EventShape shape = shapeOf(event);
    body.eventJson = toJson(event);
    body.eventName = event.name;
    const TroupeValue* fields =
        body.eventFields.hold(event.fields.isRecord() ? std::move(event.fields) : Data::Record{});
    const TroupeValue* text = troupe_field(fields, shape.text);
    const TroupeValue* items = troupe_field(fields, shape.items);
    TroupeEvent& shown = body.event;
    shown = {.size = sizeof shown,
             .kind = shape.kind,
             .time = event.time.count(),
             .ticket = static_cast<TroupeTicket>(troupe_field(fields, "ticket")->number),
             .again = troupe_field(fields, "again")->number != 0,
             .name = body.eventName.c_str(),
             .who = troupe_field(fields, shape.who)->text,
             .text = text->text,
             .length = text->length,
             .items = items,
             .count = 0,
             .fields = fields,
             .json = body.eventJson.c_str()};
    if (shape.kind == TROUPE_RETURN) {
        shown.count = 1;
    } else if (items->length > 0) {
        shown.items = items->items;
        shown.count = items->length;
    }
    if (shape.kind == TROUPE_CHOICE) {
        body.eventItems.clear();
        for (const TroupeValue& option : std::span(shown.items, shown.count))
            body.eventItems.push_back(*troupe_field(&option, "text"));
        shown.items = body.eventItems.data();
    }
    return &shown;
}

} // namespace
} // namespace troupe::capi

using namespace troupe;
using namespace troupe::capi;

TroupeStatus troupe_poll(TroupeWorld* world, const TroupeEvent** event) {
    clear(event);
    return changing(world, [&](WorldBody& body) -> TroupeStatus {
        if (!body.needs(event, "event")) return TROUPE_BAD_ARGUMENT;
        while (body.polled == body.events.size()) {
            body.events = body.world->takeEvents();
            body.polled = 0;
            if (!body.events.empty()) break;
            if (!body.unsettled || body.budgetLeft <= 0) return TROUPE_EMPTY;
            body.ran(body.world->advanceSpending(Millis{0}, body.budgetLeft));
        }
        *event = showEvent(body, std::move(body.events[body.polled++]));
        return TROUPE_OK;
    });
}

TroupeStatus troupe_finish(TroupeWorld* world, TroupeTicket ticket, const TroupeValue* value) {
    return changing(world, [&](WorldBody& body) -> TroupeStatus {
        Data result;
        if (!body.takeValue(value, result)) return TROUPE_BAD_ARGUMENT;
        if (ticket == 0) return TROUPE_OK;
        if (const TroupeStatus status = body.settle()) return status;
        world::Systems& systems = body.world->systems();
        if (finishTicket(systems, ticket, result)) return TROUPE_OK;
        return body.fail(TROUPE_BAD_TICKET, cat("ticket ", ticket,
                                                ticket > systems.runtime.hosting.lastTicket
                                                    ? " was never given by this world"
                                                    : " is not open: it has been finished or cancelled"));
    });
}
