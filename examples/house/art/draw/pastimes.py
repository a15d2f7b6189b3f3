"""What he does for pleasure."""
import math
from dataclasses import replace

from chores import KNEELING, SEATED
from figure import Pose, arm, flattened, leg, trunk
from files import Frame
from gaits import BACK, FRONT
from heads import skull
from palette import BLUE, CREAM, GOLD, IRON, LEAF, PINE, PINK, PLUM, RED, SKIN, SLATE, STEEL, TEAL, WATER, WHITE
from pixels import Sheet, box, faint, line, only, oval, polygon, shade, stack
from things import ball, card, dumbbell, heart, quaver, rod, sparkle, zed

LOUNGING = Pose("front", hip=(0, 16), near_foot=(-5, 2), far_foot=(5, 2), near=(-15, 25), far=(15, 25))
HAND_PLACES = 5


def open_book(leaf: int) -> Sheet:
    sheet = Sheet().solid(polygon((-8, 32), (0, 30), (8, 32), (8, 28), (-8, 28)), WHITE)
    if leaf:
        sheet.solid(polygon((0, 29), (leaf, 36), (leaf * 1.4, 31)), WHITE)
    sheet.solid(polygon((-9, 30), (0, 28), (9, 30), (9, 20), (0, 18), (-9, 20)), TEAL)
    return sheet.fill(box(-1, 19, 1, 9), shade(TEAL)).fill(box(2, 25, 5, 1), GOLD)


def newspaper(top: int) -> Sheet:
    sheet = Sheet().solid(
        polygon((-15, top), (0, top - 2), (15, top), (15, top - 20), (0, top - 22), (-15, top - 20)), WHITE
    )
    sheet.fill(only(box(-13, top - 18, 26, 15), lambda x, y: (top - y) % 2 == 0 and x not in (-1, 0, -7, 7)), STEEL)
    return (
        sheet.fill(box(2, top - 6, 11, 2), IRON).fill(box(-12, top - 11, 8, 7), SLATE).fill(oval(-8, top - 8, 2), STEEL)
    )


def knitting(click: int) -> Sheet:
    scarf = box(-4, 7, 8, 17)
    sheet = Sheet().solid(scarf, GOLD).fill(only(scarf, lambda x, y: y % 6 < 3), PLUM)
    sheet.paste(rod((-11, 20 + click), (3, 28 - click), STEEL)).paste(rod((11, 21 - click), (-3, 27 + click), STEEL))
    return sheet.fill(line((4, 22), (10, 9), (17, 3)), PLUM).solid(oval(19, 4, 3), PLUM)


def armchair() -> dict[str, list[Pose]]:
    reading = replace(LOUNGING, near=(-9, 23), far=(9, 23), eyes="down", held=open_book(0), ms=1100)
    return {
        "sink": [
            replace(FRONT, hip=(0, 17), near=(-14, 25), far=(14, 25), head=(0, -1)),
            replace(LOUNGING, head=(0, -2)),
        ],
        "lounge": [
            replace(LOUNGING, far_foot=(5, 2 + i % 2 * 2), eyes="shut" if i == 3 else "", ms=400) for i in range(4)
        ],
        "doze": [
            replace(
                LOUNGING,
                head=(2, -2 - i % 2),
                near=(-3, 21),
                far=(3, 20),
                eyes="shut",
                ms=700,
                mouth=("small", "round")[i % 2],
                over=stack(*[zed(j > 0).at(14 + j * 5, 46 + j * 6) for j in range(i)]),
            )
            for i in range(4)
        ],
        "read": [
            replace(reading, head=(-1, 0)),
            replace(reading, head=(1, 0)),
            replace(reading, far=(6, 29), held=open_book(4), ms=150),
            replace(reading, held=open_book(-4), ms=150),
        ],
        "browse": [
            replace(
                LOUNGING,
                near=(-15, top - 12),
                far=(15, top - 12),
                eyes=eyes,
                mouth=mouth,
                ms=ms,
                over=newspaper(top).solid(oval(-15, top - 12, 2) | oval(15, top - 12, 2), SKIN),
            )
            for top, eyes, mouth, ms in ((39, "down", "", 1600), (38, "down", "", 900), (31, "wide", "round", 700))
        ],
        "knit": [
            replace(LOUNGING, near=(-7, 23 + click), far=(7, 24 - click), eyes="down", held=knitting(click), ms=200)
            for click in (0, 2)
        ],
    }


def at_desks() -> dict[str, list[Pose]]:
    fan = stack(card().at(11, 27), card().at(14, 28), card().at(17, 27))
    laid = stack(*[card(True).at(22 + i * 7, 24) for i in range(3)])
    dealing = replace(SEATED, near=(12, 26), far=(13, 27), eyes="down", held=stack(laid, fan), ms=900)
    watching = Pose(
        hip=(0, 12),
        lean=-2,
        near_foot=(13, 0),
        far_foot=(15, 1),
        near=(6, 18),
        held=Sheet().solid(oval(11, 22, 4, 2.4), CREAM).block(7, 14, 9, 8, RED).fill(box(10, 15, 2, 6), WHITE),
    )
    return {
        "type_right": [
            replace(
                SEATED, lean=2, near=(15, 27 + up * 4), far=(17, 31 - up * 4), eyes="down", ms=100, head=(0, -(i == 1))
            )
            for i, up in enumerate((0, 1, 0, 1))
        ],
        "ponder_right": [replace(SEATED, lean=-1, near=(7, 29), far=(13, 25), mouth="small", head=(-1, 1), ms=900)],
        "compute_right": [
            replace(
                SEATED,
                lean=3 + i // 2,
                near=(15 + i % 2 * 2, 29),
                far=(13, 26),
                eyes="wide",
                mouth="small",
                held=Sheet().block(13, 23, 9, 4, IRON).paste(rod((17, 26), (16 + i % 2 * 2, 31), RED)),
            )
            for i in range(4)
        ],
        "deal_right": [
            dealing,
            replace(dealing, near=(17, 31), lean=3, held=stack(laid, fan, card(True).at(21, 30)), ms=300),
            replace(dealing, eyes="", ms=700),
        ],
        "watch_right": [
            replace(watching, ms=1200),
            replace(watching, near=(11, 24), ms=250),
            replace(watching, near=(5, 28), mouth="open", ms=250),
            replace(watching, mouth="small", ms=300),
        ],
        "guffaw_right": [
            replace(watching, lean=-4 + i, near_foot=(13, 5 - i * 3), eyes="glad", mouth="open", head=(0, i))
            for i in (0, 1)
        ],
    }


def juggling(step: int) -> Pose:
    balls = Sheet()
    for i, colour in enumerate((RED, GOLD, BLUE)):
        along = (step + 4 * i) % 12
        share = min(along, 9) / 9
        x, y = (13 - 26 * share, 29 + 140 * share * (1 - share)) if along <= 9 else (-13 + 26 * (along - 9) / 3, 25)
        balls.paste(ball(colour), x, y)
    beat = (0, 3, 1, -1)[step % 4]
    return replace(FRONT, near=(-13, 27 - beat), far=(13, 26 + beat), over=balls, eyes="wide", mouth="small", ms=100)


def yoyo(drop: int) -> Pose:
    hand = 31 - drop // 7
    toy = Sheet().fill(line((15, hand), (15, 26 - drop)), WHITE).solid(oval(15.5, 25 - drop, 2.6), LEAF)
    return Pose(near=(14, hand), held=toy.fill({(15, 25 - drop)}, WHITE), eyes="down", ms=100)


def bubbles(step: int) -> Pose:
    sheet = rod((11, 31), (14, 35), PINK).fill(oval(15, 38, 2.6) - oval(15, 38, 1.5), PINK)
    for i in range(3):
        age = step + i * 6
        x, y, size = 19 + age * 1.5, 38 + age * age / 12 + 2 * math.sin(age), 2 + min(age, 8) / 4
        sheet.fill(oval(x, y, size) - oval(x, y, size - 1), WHITE).fill(oval(x, y, size - 1), faint(WATER, 0.4))
    return Pose(near=(11, 30), held=sheet, mouth="round", ms=200)


def on_his_feet() -> dict[str, list[Pose]]:
    def step(side: int, up: bool) -> Pose:
        high, low = (side * 17, 42 if up else 31), (-side * (8 if up else 14), 21 if up else 26)
        kick = side * (10 if up else 5), 4 if up else 0
        return replace(
            FRONT,
            hip=(-side * 2 * up, 19 if up else 16),
            lean=side * 2 * up,
            eyes="glad",
            mouth="grin",
            ms=250,
            near=high if side < 0 else low,
            far=high if side > 0 else low,
            near_foot=kick if side < 0 else None,
            far_foot=kick if side > 0 else None,
        )

    easel_hand = (
        Sheet().solid(oval(9, 22, 6, 2), PINE).fill({(6, 22)}, RED).fill({(9, 22)}, BLUE).fill({(12, 22)}, LEAF)
    )
    return {
        "dance": [step(1, True), step(1, False), step(-1, True), step(-1, False)] * 2
        + [
            Pose(near=(12, 32), far=(-11, 30), near_foot=(5, 4), eyes="glad", mouth="grin", ms=250),
            replace(BACK, near=(-17, 38), far=(17, 38), hip=(2, 18), lean=-2, ms=250),
            replace(BACK, near=(-17, 38), far=(17, 38), hip=(-2, 18), lean=2, ms=250),
            step(1, False),
        ],
        "sing": [
            replace(
                FRONT,
                near=(-1, 27),
                far=(17, 28 + i * 3),
                lean=i % 2,
                eyes="shut",
                mouth=("open", "round")[i % 2],
                ms=300,
                over=stack(quaver(GOLD).at(15 + i, 46 + i * 3), quaver(PINK).at(-19 - i, 40 + (i + 2) % 4 * 4)),
            )
            for i in range(4)
        ],
        "jump": [
            replace(FRONT, hip=(0, 17), ms=200),
            replace(
                FRONT,
                hip=(0, 23),
                near=(-18, 33),
                far=(18, 33),
                mouth="round",
                near_foot=(-7, 4),
                far_foot=(7, 4),
                ms=100,
            ),
            replace(FRONT, hip=(0, 17), near=(-14, 39), far=(14, 39), near_foot=(-10, 0), far_foot=(10, 0), ms=200),
            replace(FRONT, hip=(0, 23), near=(-18, 33), far=(18, 33), near_foot=(-7, 4), far_foot=(7, 4), ms=100),
        ],
        "lift": [
            replace(
                FRONT,
                hip=(0, 16 + up * 3),
                near=(-17, y),
                far=(17, y),
                near_foot=(-7, 0),
                far_foot=(7, 0),
                ms=500,
                eyes="tight",
                mouth="teeth",
                held=stack(dumbbell().at(-17, y), dumbbell().at(17, y)),
            )
            for up, y in ((0, 22), (1, 40))
        ],
        "meditate": [
            replace(
                FRONT,
                hip=(0, 5 + rise),
                near_foot=(-9, rise),
                far_foot=(9, rise),
                near=(-15, 11 + rise),
                far=(15, 11 + rise),
                eyes="shut",
                mouth="small",
                ms=700,
                over=sparkle().at((-21, 15, -18, 18)[i], 28 + i * 3),
            )
            for i, rise in enumerate((0, 1, 3, 1))
        ],
        "conduct": [
            replace(
                FRONT,
                near=(-15, 46 - y / 2),
                far=(x, y),
                head=(x // 8 - 1, 0),
                eyes="shut",
                ms=250,
                held=rod((x, y), (x + 5, y + 9), WHITE),
            )
            for x, y in ((14, 38), (12, 26), (7, 28), (18, 29))
        ],
        "juggle": [juggling(i) for i in range(12)],
        "yoyo_right": [yoyo(drop) for drop in (0, 6, 14, 20, 21, 14, 6)],
        "blow_right": [bubbles(i) for i in range(6)],
        "paint_right": [
            Pose(
                near=(13, y),
                far=(7, 21),
                lean=1,
                mouth="small",
                ms=200,
                held=stack(easel_hand, rod((13, y), (21, y + 5)).fill(box(21, y + 5, 2, 2), RED)),
            )
            for y in (30, 34, 31, 36)
        ]
        + [Pose(near=(12, 36), lean=-3, eyes="down", held=easel_hand, ms=700)],
        "peer_right": [
            Pose(
                lean=3,
                hip=(-2, 18),
                near=(13 + i, 33),
                far=(14, 38),
                eyes="tight" if i else "wide",
                mouth="round",
                ms=900,
            )
            for i in (0, 1)
        ],
        "gaze": [
            replace(
                BACK,
                near=(-3, 21),
                far=(3, 21),
                lean=dx,
                far_foot=(3, 2 * dx),
                ms=1300,
                held=stack(
                    arm(replace(FRONT, near=(-2, 21), lean=dx), True), arm(replace(FRONT, far=(2, 21), lean=dx), False)
                ),
            )
            for dx in (0, 1)
        ],
        "bask_right": [
            replace(KNEELING, lean=1, near=(12 + dx, 23), far=(13 - dx, 25), eyes="glad", ms=200) for dx in (-1, 1)
        ],
        "throw_right": [
            Pose(lean=-3, near=(-14, 36), held=ball().at(-15, 37), near_foot=(-5, 0), far_foot=(6, 0), ms=500),
            Pose(lean=4, near=(16, 35), near_foot=(-6, 2), far_foot=(6, 0), mouth="open"),
        ],
        "bow": [
            replace(FRONT, near=(1, 23), far=(16, 24), head=(0, -6), eyes="shut", ms=700, over=heart().at(-19, 44))
        ],
    }


def headstand() -> list[Frame]:
    def upturned(split: int) -> Frame:
        pose = replace(
            FRONT,
            near=(-15, 42),
            far=(15, 42),
            near_foot=(-4 - split, split / 2),
            far_foot=(4 + split, split / 2),
            eyes="wide",
            mouth="teeth",
        )
        return Frame({"body": flattened(pose).turned().turned().at(0, 53)}, 500)

    return [upturned(split) for split in (0, 3, 7, 3)]


def pianist() -> list[Frame]:
    """Each hand has a place along the keys, counted from the left. The story negates it to lift the hand."""
    seated = replace(BACK, hip=(0, 16), near_foot=(-4, 3), far_foot=(4, 3))
    hands = {}
    for name, is_left, first in (("leftHand", True, -23), ("rightHand", False, 13)):
        for place in range(1, HAND_PLACES + 1):
            x = first + 5 * (place - 1) // 2
            down, up = replace(seated, near=(x, 26), far=(x, 26)), replace(seated, near=(x, 30), far=(x, 30))
            hands[f"{name}={place}"] = Sheet().fill(box(x - 3, 25, 6, 5), GOLD).paste(arm(down, is_left))
            hands[f"{name}={-place}"] = arm(up, is_left)
    frames = []
    for sway in (0, 1, 0, -1):
        pose = replace(seated, head=(sway, -abs(sway)))
        stool = Sheet().block(-9, 2, 3, 10, PINE).block(6, 2, 3, 10, PINE).block(-11, 10, 22, 6, RED, 2)
        seen = stack(leg(pose, True), leg(pose, False), stool, trunk(pose), skull("back").at(*pose.chin))
        frames.append(Frame({**hands, "body": seen}, 450))
    return frames
