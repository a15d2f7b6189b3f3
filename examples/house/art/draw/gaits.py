"""Standing, walking, climbing and the small gestures."""
import math
from dataclasses import replace

from figure import Pose, arm, frame_of
from files import Frame
from palette import BLUE, RED, SKIN, WHITE
from pixels import Sheet, capsule, oval, polygon, stack
from things import PARCELS, book, glyph, heart, plate, sparkle

FRONT = Pose("front")
BACK = Pose("back")


def standing(view: str) -> list[Pose]:
    still = Pose(view)
    breath = replace(still, head=(0, -1))
    return [
        replace(still, ms=900),
        replace(breath, ms=800),
        replace(still, ms=700),
        replace(still, eyes="shut", ms=100),
        replace(breath, ms=800),
    ]


def stride(count: int, reach: float, slope: float) -> list[Pose]:
    """On a slope the leading foot lands higher or lower than the body."""
    poses = []
    for i in range(count):
        turn = 2 * math.pi * i / count
        swing, lift = math.cos(turn), math.sin(turn)
        high = 4 if slope else 3
        bob = (1 if abs(lift) > 0.8 else 0) - (1 if slope else 0)
        poses.append(
            Pose(
                hip=(0, 18 + bob),
                lean=1 + slope * 2,
                near_foot=(reach * swing, max(0.0, -lift) * high + slope * reach * swing),
                far_foot=(-reach * swing, max(0.0, lift) * high - slope * reach * swing),
                near=(1 - 7 * swing, 20 + bob - swing),
                far=(2 + 7 * swing, 20 + bob + swing),
                ms=100,
            )
        )
    return poses


def carrying(pose: Pose) -> Frame:
    """His nearer arm swings, or else holds whatever the story says."""
    frame = frame_of(pose)
    if pose.view != "side":
        return frame
    x, y = pose.chest[0] + 10, pose.chest[1] - 11
    layers = {name: sheet for name, sheet in frame.layers.items() if name != "front"}
    layers["load=null"] = frame.layers["front"]
    layers |= {
        f"load={name}": thing.at(x + 2, y)
        for name, thing in {**PARCELS, "plate": plate(3).at(0, 2), "novel": book(RED)}.items()
    }
    layers["load!=null"] = arm(replace(pose, near=(x, y + 1)), True)
    return Frame(layers, pose.ms)


GAITS = {
    "stand_right": standing("side"),
    "stand_front": standing("front"),
    "stand_back": standing("back"),
    "walk_right": stride(8, 8, 0),
    "upstairs_right": stride(6, 4.5, 0.8),
    "downstairs_right": stride(6, 4.5, -0.6),
}


def patting_hand(y: int) -> Sheet:
    """The player's, from above."""
    sheet = Sheet().solid(capsule((9, y + 6), (16, y + 12), 4), SKIN)
    for finger in range(3):
        sheet.solid(capsule((-9 + finger, y + 6 - finger * 2.4), (4, y + 8 - finger * 2), 1.6), SKIN)
    sheet.soft(oval(6, y + 6, 6, 4.6), SKIN).solid(polygon((11, y + 16), (19, y + 6), (24, y + 10), (16, y + 20)), BLUE)
    return sheet


def gestures() -> dict[str, list[Pose]]:
    query = Sheet().solid(glyph(".###. ##.## ...## ..##. ..... ..##.", WHITE).shape, WHITE).at(12, 53)
    shrug = replace(FRONT, near=(-16, 30), far=(16, 30), head=(0, -2), mouth="flat", over=query, ms=700)
    stretch = replace(FRONT, near=(-15, 41), far=(15, 41), eyes="tight", mouth="open", hip=(0, 20), ms=900)
    cough = Pose(lean=3, near=(11, 34), eyes="tight", mouth="round", head=(0, -1))
    return {
        "nod": [
            replace(FRONT, near=(-8, 22), far=(8, 22), head=(0, -3), eyes="glad"),
            replace(FRONT, near=(-8, 22), far=(8, 22), ms=200),
        ],
        "shake": [
            replace(FRONT, head_view=view, head=(dx, 0), eyes="shut", mouth="flat", near=(4, 25), far=(-4, 24))
            for view, dx in (("side", 1), ("front", 0), ("front", -2), ("front", 0))
        ],
        "shrug": [replace(FRONT, near=(-13, 23), far=(13, 23), mouth="flat"), shrug],
        "wave": [
            replace(FRONT, far=(x, y), head=(-1, 0), eyes="glad", mouth="grin", ms=100)
            for x, y in ((13, 37), (15, 36), (17, 34), (15, 36))
        ],
        "talk": [
            replace(FRONT, far=(14, 25), mouth="open"),
            replace(FRONT, far=(15, 26)),
            replace(FRONT, far=(15, 27), mouth="round"),
            replace(FRONT, far=(14, 26)),
        ],
        "cheer": [
            replace(FRONT, hip=(0, 16), near=(-12, 24), far=(12, 24), eyes="glad", mouth="grin"),
            replace(
                FRONT,
                hip=(0, 25),
                near=(-15, 46),
                far=(15, 46),
                near_foot=(-6, 7),
                far_foot=(6, 7),
                eyes="glad",
                mouth="grin",
                over=stack(sparkle().at(-23, 52), sparkle().at(18, 55)),
                ms=250,
            ),
        ],
        "yawn": [
            replace(FRONT, near=(-13, 33), far=(13, 33), eyes="down", mouth="round", ms=300),
            stretch,
            replace(FRONT, far=(2, 35), eyes="shut", mouth="round", ms=600),
        ],
        "think": [Pose(near=(8, 32), mouth="flat", ms=500), Pose(near=(7, 32), mouth="small", over=query, ms=500)],
        "cough": [
            cough,
            replace(cough, lean=5, ms=100),
            cough,
            replace(cough, lean=5, ms=100),
            Pose(near=(4, 22), eyes="down", mouth="frown", ms=700),
        ],
        "patted": [
            replace(
                FRONT,
                head=(0, -dip),
                hip=(0, 19 - dip),
                eyes="glad",
                mouth="grin",
                near=(-3, 26),
                far=(3, 26),
                over=stack(patting_hand(56 - 5 * dip), heart().at(-20, 44 + 3 * dip)),
                ms=200,
            )
            for dip in (0, 1)
        ],
        "reach_right": [Pose(near=(8, 27), lean=1), Pose(near=(14, 33), lean=2, ms=450), Pose(near=(8, 27), lean=1)],
        "stoop_right": [
            Pose(hip=(-2, 16), lean=4, near=(8, 18)),
            Pose(hip=(-4, 11), lean=8, near=(13, 8), far=(14, 10), eyes="down", ms=400),
            Pose(hip=(-2, 16), lean=4, near=(8, 18)),
        ],
        "rummage": [
            replace(BACK, near=(-12, 40), far=(11, 30), head=(-1, 0), ms=300),
            replace(BACK, near=(-11, 31), far=(13, 40), head=(1, 0), ms=300),
        ],
    }
