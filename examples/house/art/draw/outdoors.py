"""The sky at four times of day, the hills and the garden."""
import math
from dataclasses import dataclass

from files import Layers
from palette import CREAM, GOLD, INK, LEAF, LEMON, MOSS, ORANGE, PINK, RED, SLATE, STEEL, WALNUT, WHITE
from pixels import Colour, Sheet, banded, box, capsule, faint, light, line, mix, noise, only, oval, polygon, rgb, shade
from plan import GROUND, HEIGHT, RIGHT, WIDTH, Fitting
from things import puff, sparkle


@dataclass(frozen=True)
class Hour:
    zenith: Colour
    middle: Colour
    horizon: Colour
    cloud: Colour
    hills: Colour
    sun: tuple[int, int]


HOURS = {
    "dawn": Hour(rgb(0x7F8FD0), rgb(0xE9B3C0), rgb(0xFFE0A0), rgb(0xFFE6DC), rgb(0x7A9A8A), (24, 296)),
    "day": Hour(rgb(0x5FB0E6), rgb(0x9CD6F0), rgb(0xE2F4E8), WHITE, rgb(0x7DBB78), (40, 330)),
    "dusk": Hour(rgb(0x5C4E9E), rgb(0xE8838A), rgb(0xFFC56E), rgb(0xFFC4A4), rgb(0x6E6480), (620, 132)),
    "night": Hour(rgb(0x10123A), rgb(0x232A62), rgb(0x44488A), rgb(0x3A407C), rgb(0x1E2A4C), (604, 322)),
}


def sky_at(name: str) -> Sheet:
    hour = HOURS[name]
    sheet = Sheet()
    for y in range(GROUND - 4, HEIGHT):
        for phase in (0, 1):
            up = max(0, banded((y - 90) / 18, phase, y)) / 7.5
            colour = mix(hour.horizon, hour.middle, up) if up < 1 else mix(hour.middle, hour.zenith, up - 1)
            sheet.fill({(x, y) for x in range(phase, WIDTH, 2)}, colour)
    x, y = hour.sun
    sheet.fill(oval(x, y, 21), faint(LEMON, 0.1)).fill(oval(x, y, 16), faint(LEMON, 0.16))
    if name == "night":
        sheet.fill(oval(x, y, 11) - oval(x - 6, y + 3, 9.5), CREAM)
        for i in range(260):
            star = int(noise(i, 1) * WIDTH), 100 + int(noise(i, 2) * 260)
            sheet.paste(
                sparkle(CREAM) if i % 29 == 0 else Sheet().fill({(0, 0)}, faint(WHITE, 0.4 + i % 3 * 0.3)), *star
            )
    else:
        sheet.fill(oval(x, y, 11), light(LEMON, 0.6))
    for x, y, size in (
        (150, 342, 9),
        (330, 346, 7),
        (560, 338, 10),
        (622, 250, 8),
        (8, 268, 7),
        (520, 186, 5),
        (292, 272, 4),
    ):
        cloud = (
            oval(x, y, size * 1.3, size)
            | oval(x - size * 1.6, y - 2, size, size * 0.6)
            | oval(x + size * 1.7, y - 2, size * 1.2, size * 0.66)
        )
        sheet.fill(only(cloud, lambda i, j: j > y - 4), hour.cloud).fill(
            only(cloud, lambda i, j: j == y - 3), mix(hour.cloud, hour.middle, 0.5)
        )
    for base, swell, pace, haze in ((100, 9, 37, 0.45), (86, 7, 23, 0.0)):
        for x in range(WIDTH):
            top = round(base + swell * math.sin(x / pace + base))
            sheet.fill(box(x, GROUND - 4, 1, top - GROUND + 4), mix(hour.hills, hour.horizon, haze))
    return Sheet(
        {pixel: colour for pixel, colour in sheet.pixels.items() if 0 <= pixel[0] < WIDTH and pixel[1] < HEIGHT}
    )


def garden() -> Sheet:
    earth = rgb(0x4E3440)
    sheet = Sheet().fill(box(0, 0, WIDTH, GROUND), earth)
    for i in range(70):
        sheet.fill(oval(noise(i, 5) * WIDTH, 3 + noise(i, 6) * 28, 1.5 + i % 3, 1.4), light(earth, 0.08))
    sheet.solid(capsule((632, GROUND), (634, 150), 4) | capsule((633, 140), (618, 172), 2), WALNUT)
    for i, (x, y, size) in enumerate(((640, 204, 24), (616, 190, 17), (640, 168, 20), (612, 170, 13), (626, 184, 14))):
        leaves = oval(x, y, size) | {
            pixel
            for turn in range(12)
            for pixel in oval(x + size * math.cos(turn * 0.52), y + size * math.sin(turn * 0.52), 3.4)
        }
        colour = mix(MOSS, LEAF, i / 4)
        sheet.solid(leaves, colour).fill(
            only(leaves, lambda i, j: j % 2 == 0 and noise(i // 3, j) > 0.88), light(colour, 0.2)
        )
    for x, y in ((612, 186), (628, 196), (622, 172), (636, 178)):
        sheet.solid(oval(x, y, 1.8), RED)
    sheet.block(RIGHT, GROUND + 8, 60, 3, WHITE).block(RIGHT, GROUND + 17, 60, 3, WHITE)
    for x in range(RIGHT + 10, WIDTH, 8):
        sheet.solid(
            polygon((x, GROUND), (x + 4, GROUND), (x + 4, GROUND + 22), (x + 2, GROUND + 25), (x, GROUND + 22)), WHITE
        )
    sheet.solid(oval(4, GROUND + 8, 12, 15), MOSS).fill({(3, GROUND + 14), (8, GROUND + 8), (2, GROUND + 5)}, PINK)
    for x in range(WIDTH):
        sheet.fill(box(x, GROUND - 8 - int(noise(x // 2) * 3), 1, 6), MOSS).fill(
            box(x, GROUND - 5, 1, 7 + int(noise(x, 3) * 3)), LEAF
        )
    sheet.block(RIGHT, GROUND - 5, 34, 6, STEEL).block(620, GROUND - 4, 12, 4, STEEL, 1).block(
        634, GROUND - 4, 12, 4, STEEL, 1
    )
    sheet.fill(line((RIGHT + 6, GROUND + 60), (RIGHT + 20, GROUND + 72)), WALNUT)
    sheet.solid(
        polygon((RIGHT, GROUND + 86), (RIGHT + 30, GROUND + 73), (RIGHT + 30, GROUND + 70), (RIGHT, GROUND + 70)),
        shade(RED),
    )
    sheet.solid(oval(RIGHT + 10, GROUND + 46, 2), GOLD)
    return Sheet({pixel: colour for pixel, colour in sheet.pixels.items() if 0 <= pixel[0] < WIDTH and pixel[1] >= 0})


def smoke(step: int) -> Layers:
    sheet = Sheet()
    for i in range(3):
        age = step + i * 6
        sheet.paste(puff(2 + age / 7, mix(WHITE, STEEL, age / 18)), 488 + age * 2.2, 355 + math.sin(age / 3))
    return {"fireLit=true": sheet}


def robin(step: int) -> Layers:
    peck = step in (5, 7)
    head = (3, 4) if peck else (2, 7)
    bird = Sheet().solid(oval(0, 4, 3.4, 2.6) | oval(*head, 2.2) | line((-3, 4), (-6, 6 + step % 2)), WALNUT)
    bird.fill(oval(2, 4, 1.6), ORANGE).fill({head}, INK).fill(
        {(head[0] + 2, head[1] - 1), (head[0] + 3, head[1] - 1)}, GOLD
    )
    bird.fill({(0, 0)}, SLATE)
    return {"daylight!=night": (bird if step < 9 else bird.mirrored()).at(212, 334)}


FITTINGS = (
    Fitting("Sky", 0, lambda _: {f"daylight={name}": sky_at(name) for name in HOURS}, z=-3),
    Fitting("Smoke", 0, smoke, 6, 300),
    Fitting("Robin", 0, robin, 12, 400),
)
