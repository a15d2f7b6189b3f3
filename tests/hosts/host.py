"""README.md's protocol in Python."""

import sys
from pathlib import Path

import troupe

story, mode, file = sys.argv[1:]
world = troupe.World(troupe.Story.open(story), seed=7)
if mode == "load":
    world.load(Path(file).read_bytes())

door = frames = 0
while world.state != troupe.State.ENDED:
    for event in world.advance(20):
        match event:
            case troupe.Line(who, text):
                print(f"{who}: {text}")
            case troupe.Print(text):
                print(text)
            case troupe.Choice(_, options):
                world.choose(len(options) - 1)
            case troupe.Command("dice.roll", [sides]):
                world.finish(event.ticket, sides - 1)
            case troupe.Command("door.open", [_, label]):
                door, frames = event.ticket, 10 if event.again else 25
                if not event.again:
                    print(f"({label})")
            case troupe.End():
                print("hash", world.hash)
    frames -= 1
    if frames == 0:
        world.finish(door, {"by": "Zoë", "creaks": [1, 2.5, True]})
    if frames == 10 and mode == "save":
        Path(file).write_bytes(world.save())
        break
