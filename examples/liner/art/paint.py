#!/usr/bin/env python3
"""Paints the liner's backdrops. The cameras and places here are those of ../sets.troupe."""
import math
import random
from pathlib import Path

from easel import HEIGHT, INK, WIDTH, Easel, Point, arc, between, ring

WHITE, TEAK, BRASS, RED, NAVY, SHADE = "#fff3e2", "#a5603a", "#e8b54d", "#d2483c", "#27355f", "#3d2160"
UPPER, WALL, STERN = 2.7, -1.5, -3.8


def sky_and_sea(e: Easel, dice: random.Random) -> None:
    horizon, sun = e.horizon, 400
    sky = e.gradient("#5561ad", "#9a7dbd", "#ee9a9c", "#ffc58c", "#ffe3a3")
    e.raw(f'<rect width="{WIDTH}" height="{horizon + 1:.0f}" fill="{sky}"/>')
    halo = e.gradient("#fff3c4", "#ffdf9a70", "#ffc58c00", kind="radialGradient")
    e.raw(f'<ellipse cx="{sun}" cy="{horizon - 30:.0f}" rx="520" ry="240" fill="{halo}"/>')
    e.raw(f'<circle cx="{sun}" cy="{horizon - 34:.0f}" r="62" fill="#fffbe2"/>')
    cloud = e.gradient("#c893bd", "#f9b5a5", "#ffe0b0")
    for x, y, length in ((-40, 150, 380), (520, 228, 330), (690, 108, 420), (150, 262, 170), (1560, 190, 420)):
        puffs = "".join(f"a{length * w / 2:.0f},{length * w * 0.3:.0f} 0 0 1 {length * w * 0.86:.0f},{length * dy:.0f}"
                        for w, dy in ((0.2, -0.03), (0.26, -0.03), (0.3, 0.015), (0.22, 0.02), (0.18, 0.025)))
        e.raw(f'<path d="M{x},{y}{puffs}Z" fill="{cloud}" fill-opacity="0.8"/>')
    for x, y, size in ((520, 70, 15), (572, 100, 11), (300, 96, 10)):
        e.raw(f'<path d="M{x - size},{y}q{size / 2},{-size / 2} {size},3q{size / 2},{-size / 1.4} {size},-5" '
              f'fill="none" stroke="{INK}" stroke-width="2.4"/>')
    sea = e.gradient("#e9a5a0", "#7f7fbb", "#435c9f", "#2a4382")
    e.raw(f'<rect y="{horizon:.0f}" width="{WIDTH}" height="400" fill="{sea}"/>')
    e.raw(f'<path d="M700,{horizon:.0f}l50,-13 36,4 44,-17 60,12 50,5 40,9Z" fill="#b383ac"/>')
    for _ in range(260):
        near = dice.random() ** 1.5
        lit = dice.random() < 0.55
        middle = dice.gauss(sun, 28 + 90 * near) if lit else dice.uniform(0, 1100)
        half = dice.uniform(5, 16) * (1 + 2.2 * near)
        e.raw(f'<ellipse cx="{middle:.0f}" cy="{horizon + 3 + 340 * near:.0f}" rx="{half:.0f}" '
              f'ry="{0.9 + 1.9 * near:.1f}" fill="{"#ffe9b5" if lit else "#b9b0e0"}" '
              f'fill-opacity="{(0.9 if lit else 0.4) - 0.3 * near:.2f}"/>')


def planks(e: Easel, dice: random.Random) -> None:
    e.slab(-11, STERN, 11, 5, 0, e.gradient("#f3c389", "#dd9f66", "#b97750"))
    for i in range(-40, 40):
        x = i * 0.26
        joint = dice.uniform(STERN, 1)
        for back, front in ((STERN, joint), (joint, joint + 3.6), (joint + 3.6, 5)):
            tone = dice.choice(("#ffe2b0", "#8a4a35"))
            e.slab(x, back, x + 0.26, front, 0, tone, "none", round(dice.uniform(0.02, 0.13), 2))
            e.line([(x, 0, front), (x + 0.26, 0, front)], "#7b4537", 0.01, 0.45)
        e.line([(x, 0, STERN), (x, 0, 5)], "#7b4537", 0.01, 0.5)
    e.glow((-4.2, 0, -2.2), 3.4, "#fff0be", 0.55, level=True)


def railing(e: Easel, a: Point, b: Point, posts: int) -> None:
    def raised(point: Point, height: float) -> Point:
        return point[0], point[1] + height, point[2]
    for i in range(posts):
        near, far = between(a, b, i / posts), between(a, b, (i + 1) / posts)
        bars = [[raised(near, height), raised(far, height)] for height in (0.33, 0.64)]
        e.tubes(bars + [[end, raised(end, 0.95)] for end in (near, far)], WHITE, 0.032)
    e.tubes([[raised(a, 0.95), raised(b, 0.95)]], TEAK, 0.065)


def lifebuoy(e: Easel, centre: Point) -> None:
    e.tubes([arc(centre, 0.26)], WHITE, 0.13)
    for quarter in range(4):
        first, last = quarter * 90 + 25, quarter * 90 + 65
        e.shape(arc(centre, 0.325, first, last) + arc(centre, 0.195, last, first), RED)


def bunting(e: Easel, a: Point, b: Point, flags: int) -> None:
    e.line([between(a, b, i / 30, 0.7) for i in range(31)], INK, 0.018)
    for i in range(flags):
        left, right = between(a, b, (i + 0.15) / flags, 0.7), between(a, b, (i + 0.85) / flags, 0.7)
        tip = between(left, right, 0.3)
        e.shape([left, right, (tip[0], tip[1] - 0.36, tip[2])], (RED, WHITE, NAVY, BRASS)[i % 4])


def funnel(e: Easel, base: Point, radius: float) -> None:
    x, y, z = base
    e.drum(base, radius, 2.75, e.across("#ffb066", "#e65a3c", "#d2483c", "#8e2f45"))
    e.drum((x, y + 2.75, z), radius, 2.4, e.across("#6a5170", "#2c2540", "#231d36"))
    e.drum((x, y + 1.75, z), radius + 0.01, 0.42, e.across("#fffbe8", WHITE, "#f0dccb", "#a78fa8"))
    e.drum(base, radius + 0.12, 0.3, e.across("#fffbe8", WHITE, "#a78fa8"))
    e.tubes([[(x - radius * 0.55, y + 0.3, z + radius), (x - radius * 0.55, y + 3.3, z + radius)]], BRASS, 0.07)


def porthole(e: Easel, centre: Point, radius: float) -> None:
    e.disc(centre, radius, e.gradient("#ffe08a", "#c4862f"))
    e.disc(centre, radius * 0.74, e.gradient("#fff6cf", "#ffbf63"))
    e.line(arc(centre, radius * 0.55, 100, 160), "#ffffff", 0.025, 0.9)
    for bolt in arc(centre, radius * 0.87)[::4]:
        e.disc(bolt, 0.013, "#8a5a25", "none")


def lamp(e: Easel, centre: Point) -> None:
    x, y, z = centre
    e.glow(centre, 0.75, "#ffd98a", 0.85)
    e.disc(centre, 0.1, "#fffbe2")
    e.shape(arc((x, y + 0.04, z), 0.125, 0, 180), BRASS)


def saloon_door(e: Easel, x: float, z: float) -> None:
    e.panel(x - 0.66, 0, x + 0.66, 2.2, z, "#6e3b2c")
    e.panel(x - 0.55, 0.05, x + 0.55, 2.1, z, e.gradient("#c27a45", "#96522f"))
    for left in (x - 0.43, x + 0.05):
        e.panel(left, 0.22, left + 0.38, 0.95, z, "#8a4a2c", "#5d3128")
    porthole(e, (x, 1.55, z), 0.3)
    e.disc((x + 0.44, 1.08, z), 0.045, BRASS)
    e.panel(x - 0.74, 2.2, x + 0.74, 2.3, z, BRASS)


def deckhouse(e: Easel) -> None:
    left = 0.3
    e.slab(left, -8, 12, WALL, UPPER, e.gradient("#f3c389", "#dd9f66"))
    railing(e, (left, UPPER, -8), (12, UPPER, -8), 10)
    funnel(e, (8.3, UPPER, -6.5), 1.35)
    funnel(e, (3.9, UPPER, -5.2), 1.35)
    e.shape([(left, 0, WALL), (12, 0, WALL), (12, 0, 0.3), (left + 1.1, 0, 0.3)], SHADE, "none", opacity=0.2)
    e.panel(left, 0, 12, UPPER, WALL, e.gradient("#d9c1cb", "#fbe9d9", "#fff0dc", "#f3dccd"))
    for i in range(1, 7):
        e.line([(left + i * 1.25, 0.3, WALL), (left + i * 1.25, UPPER, WALL)], "#c9adb2", 0.014)
        for j in range(11):
            e.disc((left + i * 1.25 + 0.06, 0.45 + j * 0.2, WALL), 0.012, "#c9adb2", "none")
    e.panel(left, 0, 12, 0.3, WALL, NAVY)
    e.panel(left - 0.08, UPPER - 0.2, 12, UPPER, WALL + 0.05, e.gradient("#3a4c82", NAVY))
    e.line([(left, UPPER - 0.1, WALL + 0.05), (12, UPPER - 0.1, WALL + 0.05)], BRASS, 0.025)
    for x in (1.15, 5.0, 6.1, 7.2):
        porthole(e, (x, 1.6, WALL), 0.29)
    saloon_door(e, 3.2, WALL)
    for x in (2.25, 4.15):
        lamp(e, (x, 2.0, WALL))
    e.glow((3.2, 0, -0.4), 1.5, "#ffd98a", 0.5, level=True)
    e.slab(2.55, -1.4, 3.85, -0.6, 0, "#a8323a", BRASS)
    e.hides_at = WALL
    railing(e, (1.7, UPPER, WALL), (8.9, UPPER, WALL), 6)
    lifebuoy(e, (5.3, UPPER + 0.5, WALL))
    e.hides_at = None


def stairs(e: Easel) -> None:
    foot, head, near, far, steps = -3.1, 0.5, -0.1, -1.2, 12
    shadow = [(foot, far), (foot, near), (head + 2, near + 1.7), (head + 3, near + 1.7), (head + 1.6, far)]
    e.shape([(x, 0, z) for x, z in shadow], SHADE, "none", opacity=0.16)

    def side(z: float) -> None:
        e.hides_at = z
        for i in range(4):
            a, b = between((foot, 0, z), (head, UPPER, z), i / 4), between((foot, 0, z), (head, UPPER, z), i / 4 + 0.25)
            e.tubes([[a, (a[0], a[1] + 0.95, z)], [(a[0], a[1] + 0.5, z), (b[0], b[1] + 0.5, z)]], WHITE, 0.032)
        e.shape([(foot - 0.15, 0, z), (foot + 0.3, 0, z), (head + 0.04, UPPER - 0.2, z), (head + 0.04, UPPER, z),
                 (head - 0.15, UPPER, z)], NAVY)
        e.tubes([[(head, UPPER, z), (head, UPPER + 0.95, z)]], WHITE, 0.032)
        e.tubes([[(foot - 0.2, 0.9, z), (foot, 0.95, z), (head, UPPER + 0.95, z)]], TEAK, 0.065)

    side(far)
    for i in range(1, steps):
        x, y, _ = between((foot, 0, 0), (head, UPPER, 0), i / steps)
        e.slab(x - 0.26, far, x + 0.1, near, y, "#e2a367")
        e.panel(x - 0.26, y - 0.06, x + 0.1, y, near, TEAK)
    e.hides_at = None
    e.slab(head - 0.1, WALL, 1.7, near, UPPER, "#e2a367")
    railing(e, (1.7, UPPER, WALL), (1.7, UPPER, near), 1)
    side(near)
    e.tubes([[(x, 0, near), (x, UPPER - 0.2, near)] for x in (head + 0.1, 1.6)], WHITE, 0.075)
    e.panel(head, UPPER - 0.2, 1.72, UPPER, near, NAVY)
    e.line([(head, UPPER - 0.1, near), (1.7, UPPER - 0.1, near)], BRASS, 0.025)
    railing(e, (head, UPPER, near), (1.7, UPPER, near), 1)
    e.hides_at = None


def deck_chair(e: Easel, x: float, z: float, colour: str) -> None:
    e.glow((x + 0.2, 0, z + 0.3), 0.7, SHADE, 0.4, level=True)
    rows = ((1.0, -0.35), (0.5, -0.1), (0.3, 0.15), (0.36, 0.5))
    for dx in (-0.33, 0.33):
        e.tubes([[(x + dx, 0, z + 0.55), (x + dx, 1.04, z - 0.37)], [(x + dx, 0, z - 0.5), (x + dx, 0.38, z + 0.52)]],
                TEAK, 0.04)
    for i in range(5):
        edges = [[(x - 0.3 + 0.12 * (i + k), y, z + dz) for y, dz in rows] for k in (0, 1)]
        e.shape(edges[0] + edges[1][::-1], WHITE if i % 2 else colour, "none")
    e.tubes([[(x - 0.33, y, z + dz), (x + 0.33, y, z + dz)] for y, dz in (rows[0], rows[-1])], TEAK, 0.04)


def boiler(e: Easel, dice: random.Random) -> None:
    x, z = -5.15, 1.0
    iron = e.across("#7b6a86", "#443a5c", "#2c2540", "#3b3050")
    e.glow((x + 0.5, 0, z + 0.5), 1.3, SHADE, 0.6, level=True)
    e.glow((x + 0.9, 0, z + 0.7), 1.2, "#ff8a3c", 0.6, level=True)
    e.hides_at = z
    e.drum((x, 0, z), 0.6, 1.45, iron, "#5b4e73")
    e.drum((x, 1.45, z), 0.17, 1.15, iron)
    e.drum((x, 2.55, z), 0.23, 0.14, e.across("#ffe08a", "#c4862f"), INK)
    for y in (0.12, 1.3):
        e.tubes([e.near_half((x, y, z), 0.6)], BRASS, 0.04)
    mouth = (x + 0.2, 0.58, z + 0.56)
    e.shape(arc(mouth, 0.25, 0, 180) + [(x - 0.05, 0.28, mouth[2]), (x + 0.45, 0.28, mouth[2])],
            e.gradient("#e4482c", "#ff9d3c", "#fff0a8"))
    e.glow(mouth, 0.8, "#ff9d3c", 0.6)
    dial = (x + 0.15, 1.07, z + 0.6)
    e.disc(dial, 0.12, BRASS)
    e.disc(dial, 0.088, WHITE)
    e.line([dial, (dial[0] + 0.05, dial[1] + 0.05, dial[2])], RED, 0.016)
    for i in range(6):
        e.disc((x - 0.13 * i - 0.012 * i * i, 2.86 + 0.2 * i, z), 0.13 + 0.055 * i, "#fff3ee", "none", 0.5 - 0.07 * i)
    e.hides_at = 2.5
    for row in range(5, -1, -1):
        for _ in range(4 + 4 * (5 - row)):
            lump = (dice.uniform(-1, 1) * (0.1 + 0.13 * (5 - row)) - 3.75, 0.06 + row * 0.085, 2.75 - row * 0.05)
            size, turn = dice.uniform(0.08, 0.13), dice.uniform(0, 6)
            e.shape([(lump[0] + size * math.cos(turn + k * 1.25), lump[1] + size * math.sin(turn + k * 1.25), lump[2])
                     for k in range(5)], dice.choice(("#2c2540", "#3b3354", "#51466b")), "#1c1730")
    e.hides_at = None


def ventilator(e: Easel, x: float, z: float) -> None:
    paint = e.across("#fffbe8", WHITE, "#e6cfc9", "#a78fa8")
    e.glow((x + 0.4, 0, z + 0.3), 1.0, SHADE, 0.6, level=True)
    e.hides_at = z + 0.2
    e.drum((x, 0, z), 0.42, 0.14, NAVY, "#3a4c82")
    e.drum((x, 0.14, z), 0.29, 1.3, paint)
    e.tubes([e.near_half((x, 0.85, z), 0.29)], BRASS, 0.04)
    e.disc((x - 0.08, 1.62, z + 0.1), 0.5, paint)

    def mouth(radius: float) -> list[Point]:
        return [(x - 0.25 + px * 0.72, 1.64 + py, z + 0.4) for px, py, _ in arc((0, 0, 0), radius)]
    e.shape(mouth(0.5), WHITE)
    e.shape(mouth(0.43), e.across("#ee6a4a", RED, "#7a2438"))
    e.hides_at = None


def vignette(e: Easel) -> None:
    edge = e.gradient(SHADE + "00", SHADE + "00", SHADE + "08", SHADE + "60", kind='radialGradient r="0.78" cy="0.42"')
    e.raw(f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{edge}"/>')


def deck(folder: Path) -> None:
    e, dice = Easel((0, 3.6, 12), (0, 2.1, 0), 34), random.Random(4)
    sky_and_sea(e, dice)
    planks(e, dice)
    for i in range(9):
        x = -9.3 + i * 1.2
        e.line([(x, 0, STERN), (x + 1.1 + x * 0.12, 0, STERN + 2.6)], SHADE, 0.05, 0.13)
    e.panel(-11, 0, 0.3, 0.12, STERN, NAVY)
    railing(e, (-9.3, 0.1, STERN), (0.3, 0.1, STERN), 8)
    lifebuoy(e, (-5.1, 0.62, STERN))
    e.tubes([[(-8.4, 0, STERN), (-8.2, 5.3, STERN)]], WHITE, 0.09)
    e.disc((-8.2, 5.35, STERN), 0.09, BRASS)
    bunting(e, (-8.2, 5.2, STERN), (2.7, 6.1, -5), 24)
    deckhouse(e)
    deck_chair(e, 4.6, -0.7, RED)
    deck_chair(e, 5.4, -0.7, "#2e8f8c")
    stairs(e)
    boiler(e, dice)
    ventilator(e, 4.85, 2.7)
    vignette(e)
    e.save(folder / "deck.svg", folder / "deck.depth.svg")


def saloon_window(e: Easel, x: float, z: float) -> None:
    def opening(radius: float, sill: float) -> list[Point]:
        return arc((x, 2.5, z), radius, 0, 180) + [(x - radius, sill, z), (x + radius, sill, z)]
    e.shape(opening(0.76, 1.1), e.gradient("#ffe08a", "#c4862f"))
    e.shape(opening(0.68, 1.18), e.gradient("#3d4596", "#9a7dbd", "#ee9a9c", "#ffd598", "#ffd598"))
    e.panel(x - 0.67, 1.19, x + 0.67, 1.8, z, e.gradient("#a98ab9", "#2f4888"), "none")
    for dx, y in ((-0.3, 1.66), (0.25, 1.52), (-0.15, 1.36)):
        e.line([(x + dx - 0.15, y, z), (x + dx + 0.15, y, z)], "#ffe9b5", 0.016, 0.6)
    spokes = [[(x, 2.5, z), end] for end in arc((x, 2.5, z), 0.68, 0, 180)[::7]]
    e.tubes([*spokes, [(x, 1.18, z), (x, 2.5, z)], arc((x, 2.5, z), 0.22, 0, 180)], BRASS, 0.022)
    for side in (-1, 1):
        edge = x + side * 0.98
        e.shape([(edge, 3.45, z), (edge - side * 0.55, 3.45, z), (edge - side * 0.4, 2.5, z),
                 (edge - side * 0.14, 1.6, z), (edge - side * 0.26, 0.75, z), (edge, 0.75, z)],
                e.across("#1f6b70", "#35969a", "#1f6b70", "#2e8f8c", "#1a5560"))
        e.tubes([[(edge, 1.64, z), (edge - side * 0.15, 1.58, z)]], BRASS, 0.04)


def palm(e: Easel, x: float, z: float) -> None:
    e.glow((x, 0, z + 0.1), 0.7, "#1c1030", 0.7, level=True)
    e.drum((x, 0, z), 0.26, 0.5, e.across("#ffe08a", BRASS, "#96602a"), "#3f2230")
    for lean, height in ((-0.9, 1.3), (0.9, 1.35), (-0.65, 1.85), (0.7, 1.9), (-0.25, 2.25), (0.25, 2.3)):
        spine = [between((x, 0.5, z), (x + lean, height, z), i / 12, -0.35 * abs(lean)) for i in range(13)]
        widths = [0.12 * math.sin(math.pi * (i / 12) ** 1.6) for i in range(13)]
        sides = [[(px + way * wide, py - way * wide * lean * 0.75, z) for (px, py, _), wide in zip(spine, widths)]
                 for way in (-1, 1)]
        e.shape(sides[0] + sides[1][::-1], e.gradient("#6cba6a", "#2a6f55"))
        e.line(spine, "#1f5546", 0.012)


def card_table(e: Easel, x: float, z: float) -> None:
    e.glow((x, 0, z), 1.4, "#1c1030", 0.75, level=True)
    e.raw('<g id="table">')
    wood = e.across("#b06a3f", "#6e3b2c", "#4d2824")
    e.drum((x, 0, z), 0.42, 0.07, wood, "#7d4530")
    e.drum((x, 0.07, z), 0.13, 0.6, wood)
    e.drum((x, 0.66, z), 0.95, 0.1, wood, "#96522f")
    e.shape(ring((x, 0.76, z), 0.84), e.gradient("#3fa070", "#23724f"), BRASS)
    for dx, dz in ((-0.45, 0.2), (-0.27, 0.26), (0.1, -0.35), (0.28, -0.33)):
        e.slab(x + dx, z + dz, x + dx + 0.14, z + dz + 0.22, 0.765, WHITE)
    for dx, dz, height, colour in ((0.4, 0.2, 0.1, RED), (0.53, 0.3, 0.06, NAVY), (0.3, 0.38, 0.04, WHITE)):
        e.drum((x + dx, 0.76, z + dz), 0.055, height, colour, colour)
    e.raw("</g>")


def saloon(folder: Path) -> None:
    e, wall = Easel((0, 2.5, 9), (0, 1.45, 0), 32), -2.0
    e.panel(-7, 0, 7, 5, wall, e.gradient("#3f2230", "#7d4530", "#96522f", "#6e3b2c"))
    e.slab(-7, wall, 7, 5, 0, e.gradient("#a53843", "#7c2439", "#561a34"))
    for row in range(8):
        for column in range(-8, 8):
            x, z = column * 0.9 + row % 2 * 0.45, wall + 0.45 + row * 0.7
            e.shape([(x - 0.2, 0, z), (x, 0, z - 0.24), (x + 0.2, 0, z), (x, 0, z + 0.24)], BRASS, "none", opacity=0.22)
    e.panel(-7, 0, 7, 0.95, wall, e.gradient("#6e3b2c", "#4d2824"))
    for i in range(-8, 8):
        e.panel(i * 0.8 + 0.08, 0.2, i * 0.8 + 0.72, 0.8, wall, "#7d4530", "#3f2230")
    for y in (0.95, 3.5):
        e.panel(-7, y, 7, y + 0.06, wall, BRASS)
    e.panel(-7, 3.56, 7, 5, wall, e.gradient("#8d7192", "#f3dccd"))
    for i in range(-14, 14):
        for radius in (0.24, 0.16, 0.08):
            e.shape(arc((i * 0.5 + 0.25, 3.57, wall), radius, 0, 180), NAVY, BRASS)
    for x in (-1.3, 1.3, 3.9):
        saloon_window(e, x, wall)
    saloon_door(e, -3.9, wall)
    for x in (-5.2, -2.6, 0, 2.6, 5.2):
        lamp(e, (x, 2.45, wall))
    e.glow((0.6, 0, 0.4), 3.6, "#ffc36b", 0.45, level=True)
    palm(e, -2.6, -1.6)
    palm(e, 4.6, -1.2)
    card_table(e, 1.5, 0.4)
    e.line([(1.5, 5, 0.4), (1.5, 3.3, 0.4)], INK, 0.025)
    e.glow((1.5, 3.0, 0.4), 1.3, "#ffd98a", 0.7)
    for radius, y in ((0.16, 2.86), (0.32, 3.02), (0.48, 3.18)):
        e.drum((1.5, y, 0.4), radius, 0.17, e.across("#ffd98a", "#fffbe2", "#ffd98a"))
        e.tubes([e.near_half((1.5, y + 0.17, 0.4), radius)], BRASS, 0.025)
    vignette(e)
    e.save(folder / "saloon.svg")


if __name__ == "__main__":
    deck(Path(__file__).parent)
    saloon(Path(__file__).parent)
