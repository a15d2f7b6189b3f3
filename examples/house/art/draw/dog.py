"""Biscuit, a beagle. He faces right."""
import math
from dataclasses import dataclass, field, replace

from files import Frame
from palette import GOLD, INK, PINK, TEAL, WALNUT, WHITE
from pixels import Point, Sheet, box, capsule, edge, light, line, only, oval, rgb, shade, shrunk, stack
from things import ball, heart, zed

TAN = rgb(0xD98E45)
SADDLE = rgb(0x54394A)
HEAD = """
    ...oooooo.......
    ..otttttTo......
    .oTTTTTTWWo.....
    oTTTTTTTTWo.....
    oTTTTTTTTWWoooo.
    oTTTTTTTWWWWWnnn
    oTTTTTTWWWWWWnnn
    oTTTTTWWWWWWWWo.
    .oTTTWWWWoooooo.
    ..ooTWWWWWWWo...
    ....oooooooo....""".split()
OPEN_JAW = ["oooooo.", "Wopppo.", "WWoppo.", "oo.oo.."]
Paws = tuple[Point, Point, Point, Point]


@dataclass(frozen=True)
class Dog:
    rump: Point = (-7, 11)
    chest: Point = (5, 11)
    head: Point = (11, 18)
    # Hind then fore on the far side, and the same on the near side.
    paws: Paws = ((-6, 1), (7, 1), (-9, 1), (4, 1))
    tail: Point = (-5, 9)
    ear: Point = (-1, -7)
    asleep: bool = False
    panting: bool = False
    over: Sheet = field(default_factory=Sheet)
    ms: int = 100


def dog_leg(root: Point, paw: Point, is_near: bool) -> Sheet:
    coat = WHITE if is_near else shade(WHITE)
    return Sheet().solid(capsule(root, (paw[0], paw[1] + 1.5), 1.6) | box(round(paw[0]) - 1, round(paw[1]), 4, 2), coat)


def drawn(dog: Dog) -> Sheet:
    (rx, ry), (cx, cy), (hx, hy) = dog.rump, dog.chest, dog.head
    tip = rx - 2 + dog.tail[0], ry + 2 + dog.tail[1]
    tail = capsule((rx - 3, ry + 2), tip, 1.2)
    sheet = Sheet().solid(tail, TAN).fill(tail & oval(*tip, 3), WHITE)
    sheet.paste(dog_leg((rx + 1, ry - 2), dog.paws[0], False)).paste(dog_leg((cx + 1, cy - 2), dog.paws[1], False))
    trunk = capsule(dog.rump, dog.chest, 4.4) | oval(cx, cy - 0.5, 5) | capsule(dog.chest, (hx - 2, hy - 1), 3.4)
    sheet.solid(trunk, TAN).fill(trunk & capsule((rx + 3, ry + 4), (cx - 4, cy + 4), 3.6), SADDLE)
    sheet.fill(trunk & (oval(cx + 4, cy - 2, 4.4, 5) | capsule((rx + 5, ry - 5), (cx, cy - 5), 2)), WHITE)
    for root, paw, coat in (((rx - 1, ry - 2), dog.paws[2], TAN), ((cx - 1, cy - 2), dog.paws[3], WHITE)):
        limb = dog_leg(root, paw, True).erase(only(shrunk(trunk), lambda x, y: math.dist((x, y), root) < 3))
        sheet.paste(limb).fill(oval(*root, 2.6) & trunk, coat)
    neck = (cx + hx * 2 - 4) / 3, (cy + hy * 2 - 7) / 3
    sheet.fill(trunk & capsule((neck[0] - 4, neck[1] + 1), (neck[0] + 4, neck[1] - 2), 1.1), TEAL)
    sheet.fill(box(round(neck[0]) + 2, round(neck[1]) - 4, 2, 2), GOLD)
    x, y = round(hx) - 6, round(hy) - 4
    key = {"o": edge(TAN), "T": TAN, "t": light(TAN), "W": WHITE, "n": INK, "p": PINK, "e": INK}
    sheet.stamp(HEAD, x, y, key).stamp(["...", "eee"] if dog.asleep else [".We", ".ee"], x + 5, y + 6, key)
    if dog.panting:
        sheet.stamp(OPEN_JAW, x + 8, y - 1, key)
    ear = capsule((x + 2, y + 7), (x + 2 + dog.ear[0], y + 9 + dog.ear[1]), 2.1)
    return sheet.solid(ear, WALNUT).paste(dog.over)


def trot(slope: float) -> list[Dog]:
    steps = []
    for i in range(6):
        turn = math.pi * i / 3

        def paw(x: float, phase: float) -> Point:
            along = x + 4 * math.cos(turn + phase)
            return along, 1 + max(0.0, -3 * math.sin(turn + phase)) + along * slope

        bob = i % 3 == 1
        steps.append(
            Dog(
                (-7, 11 + bob - 7 * slope),
                (5, 11 + bob + 5 * slope),
                (12, 17 + bob + 9 * slope),
                (paw(-7, 0), paw(6, math.pi), paw(-8, math.pi), paw(5, 0)),
                (-4 - bob * 2, 9),
                (-2 - bob * 2, -6),
                ms=100 if i % 3 == 1 else 50,
            )
        )
    return steps


SITTING = Dog((-5, 5), (2, 12), (6, 21), ((-1, 1), (6, 1), (-2, 1), (3, 1)))
LYING = Dog((-7, 5), (4, 5), (11, 6), ((-3, 1), (14, 1), (-4, 1), (11, 1)), (-6, -4), (-2, -6), asleep=True)
WAGS = ((-7, 7), (-4, 9), (-1, 10), (-4, 9))


def dog_poses() -> dict[str, list[Dog]]:
    woof = Sheet().fill(line((24, 26), (28, 29)) | line((25, 22), (30, 22)) | line((24, 18), (28, 16)), WHITE)
    return {
        "stand": [Dog(tail=tail, ms=200) for tail in WAGS],
        "walk": trot(0),
        "upstairs": trot(0.7),
        "downstairs": trot(-0.6),
        "sit": [replace(SITTING, tail=(-7, y), panting=i > 3, ms=250) for i, y in enumerate((-2, 3) * 4)],
        "adore": [replace(SITTING, tail=(-7, y), panting=True, asleep=True, head=(7, 19)) for y in (-2, 5)],
        "beg": [
            Dog(
                (-3, 5),
                (0, 15),
                (3, 25),
                ((1, 1), (8, 14 + i), (0, 1), (7, 13 - i)),
                (-7, i * 3),
                panting=True,
                over=heart().at(14, 30 + i),
                ms=250,
            )
            for i in (0, 1)
        ],
        "sleep": [
            replace(
                LYING,
                chest=(4, 5 + i % 2),
                over=stack(*[zed(False).at(14 + j * 5, 16 + j * 5) for j in range(i)]),
                ms=800,
            )
            for i in (0, 1, 2, 1)
        ],
        "loll": [replace(LYING, head=(10, 12), asleep=i == 3, tail=(-7, i % 2 * 5 - 2), ms=500) for i in range(4)],
        "eat": [
            Dog(chest=(5, 9), head=(13, 9 + i % 2), tail=tail, asleep=True, ear=(0, -7)) for i, tail in enumerate(WAGS)
        ],
        "sniff": [
            Dog(chest=(5, 9), head=(13 + i % 2, 5), tail=tail, ear=(0, -6), ms=150) for i, tail in enumerate(WAGS)
        ],
        "bark": [
            Dog(chest=(5, 10), head=(10, 16), ms=200),
            Dog(chest=(6, 12), head=(13, 21), panting=True, ear=(-5, -3), over=woof, ms=200),
        ],
        "howl": [
            replace(SITTING, head=(5, 23 + i), asleep=True, panting=True, ear=(-3, -7), over=woof.at(-6, 6 + i), ms=400)
            for i in (0, 1)
        ],
        "scratch": [
            replace(
                SITTING,
                head=(4, 19),
                asleep=True,
                paws=((-1, 1), (6, 1), (-2 + i, 13 + i * 2), (3, 1)),
                ear=(-1 - i * 2, -7 + i),
                tail=(-7, -2),
            )
            for i in (0, 1)
        ],
        "stretch": [
            Dog((-7, 12), (5, 6), (12, 11), ((-7, 1), (16, 1), (-9, 1), (13, 1)), tail, panting=True, ms=150)
            for tail in WAGS
        ],
    }


def dog_frames() -> dict[str, list[Frame]]:
    def frame(dog: Dog) -> Frame:
        return Frame({"dog": drawn(dog), "hasBall=true": ball().at(dog.head[0] + 7, dog.head[1] - 6)}, dog.ms)

    tags = {f"{name}_right": [frame(dog) for dog in steps] for name, steps in dog_poses().items()}
    spin = drawn(Dog((-4, 11), (4, 11), (7, 17), ((-5, 1), (7, 3), (-7, 3), (3, 1)), ear=(-5, -3), panting=True))
    tags["whirl"] = [
        Frame({"dog": sheet}, 150) for sheet in (spin, spin.at(0, 2), spin.mirrored(), spin.mirrored().at(0, 2))
    ]
    return tags
