#!/usr/bin/env python3
"""Makes all of the house's pictures and sounds, and set.troupe. It needs only Python 3.10."""
from dataclasses import replace
from pathlib import Path

import attic
import building
import downstairs
import outdoors
import upstairs
from chores import housework, kitchen
from dog import dog_frames
from figure import Outfit, Pose, flattened, frame_of
from files import Frame, write_png, write_sprite
from gaits import GAITS, carrying, gestures
from heads import MOODS
from icons import ICON_AREA, button_icons, suit_pictures
from noises import write_noises
from palette import BLUE, GOLD, INK, IRON, NAVY, SLATE
from pastimes import armchair, at_desks, headstand, on_his_feet, pianist
from pixels import Sheet, bounds, box, oval, rgb, stack
from plan import Fitting
from portrait import PORTRAIT_AREA, puppet
from staging import prop_line, set_source
from things import ball
from washing import bathroom, in_bed

ART = Path(__file__).resolve().parent.parent


def pip_frames() -> dict[str, list[Frame]]:
    tags = {name: [carrying(pose) for pose in poses] for name, poses in GAITS.items()}
    for group in (gestures(), kitchen(), bathroom(), housework(), armchair(), at_desks(), on_his_feet()):
        for name, poses in group.items():
            sided = poses[0].view == "side" and not name.endswith("_right")
            tags[name + "_right" * sided] = [frame_of(pose) for pose in poses]
    return {**tags, **in_bed(), "headstand": headstand(), "piano": pianist()}


def postie_frames() -> dict[str, list[Frame]]:
    cap = (
        Sheet()
        .solid(oval(0, 16, 10, 6) & box(-12, 15, 24, 8), BLUE)
        .solid(box(2, 14, 11, 2), NAVY)
        .fill(box(4, 18, 3, 2), GOLD)
    )
    uniform = Outfit(BLUE, GOLD, SLATE, IRON, rgb(0x3A2A3C), rgb(0xB97A56), cap)

    def frame(pose: Pose) -> Frame:
        dressed = replace(pose, outfit=uniform)
        layers = carrying(dressed).layers
        loads = {name: sheet for name, sheet in layers.items() if name.startswith("load")}
        return Frame({"body": stack(layers["body"], layers["mood=content"]), **loads}, pose.ms)

    tags = {name: [frame(pose) for pose in GAITS[name]] for name in ("stand_right", "walk_right")}
    for name in ("reach_right", "stoop_right"):
        tags[name] = [Frame({"body": flattened(replace(pose, outfit=uniform))}, pose.ms) for pose in gestures()[name]]
    return tags


def write_fitting(fitting: Fitting) -> str:
    frames = [
        Frame({name: sheet.at(0, fitting.floor) for name, sheet in fitting.draw(step).items()}, fitting.milliseconds)
        for step in range(fitting.steps)
    ]
    area = left, bottom, width, _ = bounds({pixel for sheet in frames[0].layers.values() for pixel in sheet.pixels})
    write_sprite(ART / "props" / f"{fitting.name.lower()}.aseprite", {"stand": frames}, (left + width // 2, bottom))
    return prop_line(fitting, area)


def write_character(name: str, tags: dict[str, list[Frame]], order: list[str]) -> None:
    write_sprite(ART / f"{name}.aseprite", tags, (0, 0), order)
    standing = bounds({pixel for sheet in tags["stand_right"][0].layers.values() for pixel in sheet.pixels})
    print(f"{name}: height {standing[3] / 40}, {sum(map(len, tags.values()))} frames in {len(tags)} tags")


def main() -> None:
    pip = pip_frames()
    hands = [name for name in pip["piano"][0].layers if name != "body"]
    write_character("pip", pip, [*hands, "body", *[f"mood={mood}" for mood in MOODS], "front"])
    write_character("postie", postie_frames(), [])
    write_character("biscuit", dog_frames(), [])
    toy = Fitting("Ball", 44, lambda _: {"ball": ball().at(276, 0)}, z=0.2)
    fittings = (*outdoors.FITTINGS, *building.FITTINGS, *downstairs.FITTINGS, *upstairs.FITTINGS, *attic.FITTINGS, toy)
    (ART.parent / "set.troupe").write_text(set_source([write_fitting(fitting) for fitting in fittings]))
    write_png(ART / "backdrop.png", Sheet().fill(box(0, 0, 16, 9), INK))
    write_sprite(ART / "portrait.aseprite", {"rest": [Frame(puppet())]}, (0, 0), canvas=PORTRAIT_AREA)
    for name, icon in button_icons().items():
        write_png(ART / "icons" / f"{name}.png", icon.enlarged(4), (ICON_AREA[0] * 4, 0, 64, 64))
    for name, suit in suit_pictures().items():
        write_png(ART / "suits" / f"{name}.png", suit, (0, 0, 72, 72))
    write_noises(ART.parent / "sounds")


if __name__ == "__main__":
    main()
