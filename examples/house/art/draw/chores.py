"""Eating and keeping house."""
from dataclasses import replace

from figure import Pose
from gaits import BACK, FRONT
from palette import CREAM, GOLD, IRON, LEMON, MINT, ORANGE, RED, STEEL, WATER, WHITE
from pixels import Sheet, box, capsule, light, line, noise, oval, polygon, shade, stack
from things import broom, glass, heart, kibble, mug, plate, puff, receiver, rod, steam, watering_can

SEATED = Pose(hip=(0, 16), near_foot=(8, 1), far_foot=(10, 2), near=(8, 20), far=(10, 21))
KNEELING = Pose(hip=(-2, 10), lean=4, near_foot=(-8, 0), far_foot=(5, 0))


def drops(x: float, y: float, step: int, drift: float, count: int = 4) -> Sheet:
    falls = [i * 3 + step % 3 for i in range(count)]
    return Sheet().fill(
        {(round(x + fall * drift) + side, round(y) - fall - side % 2) for fall in falls for side in (-1, 0, 2)}, WATER
    )


def foam(x: int, y: int, width: int, step: int) -> Sheet:
    sheet = Sheet()
    for i in range(0, width, 4):
        sheet.soft(oval(x + i, y + noise(i, step % 2) * 2, 2.4 + noise(i, 9) * 1.5), WHITE)
    return sheet


def meal(heap: int) -> list[Pose]:
    def bite(x: int, y: int, eyes: str, mouth: str, ms: int) -> Pose:
        return replace(
            SEATED,
            lean=1,
            near=(x, y),
            far=(12, 25),
            eyes=eyes,
            mouth=mouth,
            ms=ms,
            held=stack(plate(heap).at(21, 23), rod((x, y), (x + 5, y + (0 if y > 30 else -2)), STEEL)),
        )

    return [
        bite(13, 29, "down", "", 300),
        bite(8, 31, "", "open", 250),
        bite(11, 27, "shut", "small", 150),
        bite(11, 27, "shut", "flat", 150),
        bite(11, 27, "glad", "small", 150),
        bite(11, 27, "glad", "smile", 250),
    ]


def frying(hand: int, pancake: int, ms: int) -> Pose:
    pan = rod((12, hand), (18, hand - 1), IRON).solid(box(17, hand - 3, 12, 2) | box(19, hand - 4, 8, 1), IRON)
    cake = oval(23, pancake, 1.4, 4) if pancake in (40, 44) else oval(23, pancake, 4.4, 1.4)
    return Pose(
        near=(11, hand),
        held=Sheet().solid(cake, GOLD).paste(pan),
        head=(0, int(pancake > 36)),
        ms=ms,
        eyes="wide" if pancake > 36 else "down",
        mouth="round" if pancake > 36 else "",
    )


def kitchen() -> dict[str, list[Pose]]:
    kettle = Sheet().solid(capsule((4, -4), (9, -3), 1), RED).solid(oval(1, -4, 4.5, 4), RED)
    return {
        "settle_right": [Pose(hip=(1, 17), lean=4, near_foot=(5, 0), far_foot=(7, 0)), replace(SEATED, lean=2)],
        "rise_right": [replace(SEATED, lean=3), Pose(hip=(1, 17), lean=4, near_foot=(4, 0), far_foot=(6, 0))],
        "eat_right": meal(3) + meal(2) + meal(1),
        "fry_right": [
            frying(29, 29, 200),
            frying(28, 28, 200),
            frying(29, 29, 200),
            frying(27, 27, 200),
            frying(32, 34, 100),
            frying(31, 44, 100),
            frying(30, 52, 200),
            frying(30, 40, 100),
        ],
        "drink_right": [
            Pose(near=(13, 21), held=glass(level).at(17, 17), eyes="down", lean=2, ms=300) for level in (2, 6)
        ]
        + [
            Pose(
                near=(12, 33),
                lean=-1,
                head=(-1, gulp % 2),
                eyes="shut",
                mouth="small",
                ms=300,
                held=glass(6 - gulp * 2).turned().mirrored().at(6, 37),
            )
            for gulp in range(4)
        ]
        + [Pose(near=(10, 25), held=glass(0).at(13, 23), eyes="glad", mouth="open", ms=500)],
        "brew_right": [
            Pose(
                near=(11, 38),
                eyes="down",
                held=stack(
                    mug().at(22, 23),
                    kettle.at(11, 38),
                    Sheet().fill(line((21, 34), (22, 30)), WATER),
                    steam(i * 2).at(24, 32),
                ),
            )
            for i in range(3)
        ],
        "sip": [
            replace(
                FRONT, far=(6, 26), near=(-3, 22), ms=200, held=stack(mug().mirrored().at(1, 24), steam(i).at(-1, 31))
            )
            for i in range(6)
        ]
        + [replace(FRONT, far=(6, 33), near=(-3, 22), held=mug().mirrored().at(0, 31), eyes="shut", ms=900)],
        "scrub_right": [
            Pose(
                lean=2,
                near=(16 + dx, 31 + dy),
                far=(15, 27),
                eyes="down",
                ms=100,
                held=stack(
                    Sheet().solid(oval(20, 32, 4, 5.5), WHITE).fill(oval(20, 32, 2, 3), MINT),
                    foam(12, 24, 18, i),
                    Sheet().fill(oval(25 + dx, 38 + i * 3, 1.6), light(WATER)),
                    Sheet().block(16 + dx, 29 + dy, 6, 5, GOLD),
                ),
            )
            for i, (dx, dy) in enumerate(((0, 0), (1, 2), (2, 0), (1, -2)))
        ],
        "serve_right": [
            Pose(
                lean=4,
                hip=(-2, 18),
                near=(10, 21),
                far=(12, 25),
                eyes="down",
                ms=100,
                held=stack(
                    kibble().turned().mirrored().at(6, 22 + i % 2),
                    Sheet().fill({(23 + j % 2 * 2, 18 - j * 3 - i) for j in range(4)}, ORANGE),
                ),
            )
            for i in range(3)
        ],
    }


def housework() -> dict[str, list[Pose]]:
    def flame(size: float) -> Sheet:
        return (
            rod((14, 14), (20, 13)).fill(oval(21, 15, size / 2 + 0.6, size), ORANGE).fill({(20, 14), (21, 14)}, LEMON)
        )

    pail = Sheet().solid(polygon((0, 4), (10, 6), (10, -6), (0, -4)), STEEL)
    cord = Sheet().fill(line((-1, 33), (-6, 24), (-12, 21), (-17, 24)), shade(RED))
    return {
        "kindle_right": [
            replace(KNEELING, near=(10, 17), far=(12, 15), eyes="down", ms=300),
            replace(KNEELING, near=(13, 14), held=flame(2), eyes="down", ms=300),
            replace(KNEELING, near=(13, 14), held=flame(3), eyes="down", ms=300),
            replace(
                KNEELING,
                lean=8,
                near=(11, 5),
                eyes="shut",
                mouth="round",
                ms=600,
                over=Sheet().fill(line((19, 21), (25, 17)) | line((19, 19), (23, 14)), WHITE),
            ),
        ],
        "douse_right": [Pose(lean=-2, near=(2, 21), held=pail.turned().at(4, 9), ms=500)]
        + [
            Pose(
                lean=3,
                near=(13, 24),
                far=(15, 27),
                eyes="tight",
                near_foot=(-5, 0),
                far_foot=(5, 0),
                held=stack(pail.at(13, 24), drops(25, 24, i, 0.8, 5), puff(2 + i).at(33, 18 + i * 5)),
            )
            for i in range(4)
        ],
        "sweep_right": [
            Pose(
                lean=3,
                near=(7 + dx / 3, 28),
                far=(10 + dx * 0.6, 20),
                eyes="down",
                near_foot=(-4, 0),
                far_foot=(4, 0),
                behind=puff(1 + dx / 4, CREAM).at(27 + dx, 3 + dx / 2),
                held=broom((5 + dx / 4, 34), 14 + dx),
            )
            for dx in (0, 4, 8, 4)
        ],
        "sprinkle_right": [
            Pose(
                near=(11, 33),
                lean=1,
                eyes="down",
                ms=100,
                held=stack(watering_can(4).at(11, 32), drops(28, 24, i, 0.3)),
            )
            for i in range(3)
        ],
        "wind": [
            replace(
                BACK,
                near=(-9, 22),
                far=(13 + dx, 41 + dy),
                hip=(0, 20),
                behind=Sheet().solid(box(13 + dx, 43 + dy, 4, 2), GOLD),
            )
            for dx, dy in ((0, 0), (2, -1), (1, -3), (-1, -2))
        ],
        "chat_right": [
            Pose(
                near=(-1, 37),
                far=(10 + i % 3 * 2, 24 + i % 2 * 4),
                mouth=mouth,
                eyes=eyes,
                ms=200,
                behind=cord,
                held=receiver().at(-2, 40),
            )
            for i, (mouth, eyes) in enumerate((("open", ""), ("", ""), ("round", ""), ("grin", "glad")))
        ],
        "listen_right": [
            Pose(
                near=(-1, 37),
                head=(0, -dip),
                eyes="shut" if dip else "",
                behind=cord,
                ms=600 - dip * 350,
                held=receiver().at(-2, 40 - dip),
            )
            for dip in (0, 1)
        ],
        "stroke_right": [
            replace(KNEELING, near=(14 + dx, 21 - abs(dx) / 2), eyes="glad", ms=200, over=heart().at(19, 32 + i * 2))
            for i, dx in enumerate((0, 2, 4, 2))
        ],
    }
