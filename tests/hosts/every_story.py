"""Plays each story of a folder with its lines and walks taken over. Moving to a new world at every other frame, by save
and by snapshot in turn, must change nothing. Prints how many stories it played."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import troupe


def play(story: troupe.Story, moves: bool) -> list[object]:
    chance = random.Random(1)
    world = troupe.World(story, take_lines=True, take_walks=True)
    due: dict[int, int] = {}
    seen: list[object] = []

    def handle(events: Iterator[troupe.Event]) -> None:
        for event in events:
            seen.append((event.event, event.time))
            if isinstance(event, troupe.Cancel):
                del due[event.ticket]
            elif event.ticket:
                due[event.ticket] = frame + chance.choice([0, 1, 5])
            elif isinstance(event, troupe.Choice):
                world.choose(chance.randrange(len(event.options)))
            elif isinstance(event, troupe.Input):
                world.type("Robin")

    for frame in range(60):
        handle(world.advance(250))
        for ticket in list(due):
            if ticket in due and due[ticket] <= frame:
                del due[ticket]
                world.finish(ticket)
                handle(world.events())
        if moves and frame % 2 == 1:
            old, world = world, troupe.World(story, take_lines=True, take_walks=True)
            if frame % 4 == 1:
                world.load(old.save())
            else:
                world.restore(old.snapshot())
            assert {event.ticket for event in world.events()} - {0} == set(due)
        if world.state == troupe.State.ENDED:
            break
    return [*seen, world.hash]


played = 0
for path in sorted(Path(sys.argv[1]).rglob("*.troupe")):
    try:
        opened = troupe.Story.open(path)
    except troupe.TroupeError:
        continue  # It is a test of an error, or needs other files.
    assert play(opened, moves=True) == play(opened, moves=False), path
    played += 1
print(played)
