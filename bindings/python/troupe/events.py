"""What a world reports. Each kind suits `match`, and any that has no class of its own is a plain Event."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import _native


@dataclass(frozen=True, kw_only=True)
class Event:
    event: str = field(repr=False)
    """Its name in the trace."""
    time: int
    """Story milliseconds."""
    ticket: int = 0
    """For `World.finish`. 0 when nothing waits."""
    again: bool = field(default=False, repr=False)
    fields: dict[str, Any] = field(repr=False)
    """All that the trace gives for it."""


@dataclass(frozen=True)
class Line(Event):
    who: str
    text: str


@dataclass(frozen=True)
class LineEnd(Event):
    pass


@dataclass(frozen=True)
class Choice(Event):
    question: str
    options: list[str]


@dataclass(frozen=True)
class Input(Event):
    prompt: str


@dataclass(frozen=True)
class Answered(Event):
    """The choice or the request for text has closed."""


@dataclass(frozen=True)
class Command(Event):
    name: str
    """With its group: "door.open"."""
    arguments: list[Any]


@dataclass(frozen=True)
class CommandEnd(Event):
    name: str


@dataclass(frozen=True)
class Walk(Event):
    who: str
    route: list[list[float]]


@dataclass(frozen=True)
class WalkEnd(Event):
    who: str


@dataclass(frozen=True)
class Cancel(Event):
    """The story no longer waits for `ticket`."""


@dataclass(frozen=True)
class Return(Event):
    function: str
    value: Any


@dataclass(frozen=True)
class Loaded(Event):
    """Forget what you show and the tickets that you hold. Those that are open follow, marked `again`."""

    notes: list[str]


@dataclass(frozen=True)
class Print(Event):
    text: str


@dataclass(frozen=True)
class Failure(Event):
    """A run-time error ended one fiber."""

    message: str
    stack: list[str]


@dataclass(frozen=True)
class End(Event):
    exit: Any
    hash: int


def event_of(raw: _native.Event) -> Event:
    fields = _native.from_story(raw.fields.contents)
    who = raw.who.decode()
    text = ctypes.string_at(raw.text, raw.length).decode()
    items = [_native.from_story(item) for item in raw.items[:raw.count]]
    # In the order of TroupeEventKind.
    kinds: list[tuple[Callable[..., Event], tuple[Any, ...]]] = [
        (Event, ()), (Line, (who, text)), (LineEnd, ()), (Choice, (text, items)), (Input, (text,)), (Answered, ()),
        (Command, (f"{who}.{text}", items)), (CommandEnd, (f"{who}.{text}",)), (Walk, (who, items)), (WalkEnd, (who,)),
        (Cancel, ()), (Return, (text, fields.get("value"))), (Loaded, (items,)), (Print, (text,)),
        (Failure, (text, items)), (End, (fields.get("exit"), int(fields.get("hash", 0)))),
    ]
    make, own = kinds[int(raw.kind) if raw.kind < len(kinds) else 0]
    return make(*own, event=raw.name.decode(), time=raw.time, ticket=raw.ticket, again=bool(raw.again), fields=fields)
