"""Small things that are held, carried or thrown. Each stands on its origin unless it says otherwise."""
from palette import (BLUE, CREAM, GOLD, INK, IRON, LEAF, LEMON, OAK, ORANGE, PINE, PINK, RED, SLATE, STEEL, TEAL, WATER,
                     WHITE)
from pixels import Colour, Point, Sheet, box, capsule, edge, faint, line, oval, polygon, shade


def glyph(rows: str, colour: Colour) -> Sheet:
    return Sheet().stamp(rows.split(), 0, 0, {"#": colour})


def quaver(colour: Colour = WHITE) -> Sheet:
    return Sheet().solid(glyph("..##. ..#.# ..#.. ..#.. ###.. ##...", colour).shape, colour)


def heart() -> Sheet:
    return Sheet().solid(glyph("##.## ##### ##### .###. ..#..", PINK).shape, PINK)


def zed(large: bool) -> Sheet:
    return glyph("##### ...#. ..#.. .#... #####" if large else "#### ..#. .#.. ####", WHITE)


def sparkle(colour: Colour = LEMON) -> Sheet:
    return glyph("..#.. ..#.. ##.## ..#.. ..#..", colour)


def steam(step: int) -> Sheet:
    wisps = Sheet()
    for i in range(8):
        wisps.put(((0, 1, 1, 0, -1, -1)[(i - step) % 6], i), faint(WHITE, 0.85 - i * 0.08))
    return wisps


def puff(radius: float, colour: Colour = WHITE) -> Sheet:
    return Sheet().soft(oval(0, 0, radius) | oval(radius, -1, radius * 0.7) | oval(-radius, -1, radius * 0.6), colour)


def ball(colour: Colour = RED) -> Sheet:
    return Sheet().solid(oval(0, 3, 2.2), colour).fill({(-1, 3)}, WHITE)


def rod(a: Point, b: Point, colour: Colour = PINE) -> Sheet:
    return (
        Sheet()
        .fill(line((a[0], a[1] - 1), (b[0], b[1] - 1)) | line((a[0] + 1, a[1]), (b[0] + 1, b[1])), edge(colour))
        .fill(line(a, b), colour)
    )


def mug() -> Sheet:
    return Sheet().block(-6, 1, 5, 5, WHITE, 2).block(-3, 0, 7, 7, WHITE, 1).fill(box(-2, 3, 5, 1), TEAL)


def glass(level: int) -> Sheet:
    return Sheet().block(-3, 0, 6, 9, WHITE).fill(box(-2, 1, 4, level), WATER)


def plate(heap: int) -> Sheet:
    sheet = Sheet()
    if heap:
        sheet.solid(oval(0, 2, 2 + heap, 1 + heap), GOLD).fill({(-1, 1 + heap), (0, 2 + heap), (1, 1 + heap)}, RED)
    return sheet.solid(box(-6, 2, 12, 1) | box(-4, 1, 8, 1), WHITE)


def book(colour: Colour = TEAL) -> Sheet:
    return Sheet().block(-5, 0, 11, 14, colour).fill(box(-3, 1, 1, 12), shade(colour)).fill(box(-1, 8, 4, 2), GOLD)


def sleeve() -> Sheet:
    sheet = Sheet().solid(oval(3, 7, 5.5), IRON).block(-8, 0, 14, 14, ORANGE)
    return sheet.fill(oval(-1, 7, 4), CREAM).fill(oval(-1, 7, 1.5), RED)


def groceries() -> Sheet:
    sheet = Sheet().solid(capsule((2, 8), (5, 17), 1.8), GOLD).solid(oval(-4, 14, 3), LEAF).solid(oval(0, 12, 2.4), RED)
    return sheet.block(-7, 0, 14, 12, PINE).fill(box(-3, 4, 6, 4), CREAM)


def carboy(level: int = 11) -> Sheet:
    sheet = Sheet().block(-2, 13, 5, 5, BLUE).block(-6, 0, 13, 15, WHITE, 3)
    return sheet.fill(box(-5, 1, 11, 13, 2) & box(-5, 1, 11, level), WATER).fill(box(-3, 4, 1, 7), WHITE)


def bone() -> Sheet:
    return glyph("##...## .#####. ##...##", WHITE)


def kibble() -> Sheet:
    return Sheet().block(-6, 0, 13, 15, RED, 2).block(-5, 13, 11, 4, CREAM).paste(bone(), -3, 5)


def receiver() -> Sheet:
    """Upright, about its middle."""
    return Sheet().solid(box(-2, -5, 2, 10) | box(-2, 3, 4, 3, 1) | box(-2, -6, 5, 3, 1), RED)


def watering_can(tilt: int) -> Sheet:
    """It hangs from its handle."""
    sheet = Sheet().solid(capsule((5, -7), (13, -2 - tilt), 1), TEAL).solid(oval(14, -2 - tilt, 1.6, 2.2), GOLD)
    return sheet.solid(
        polygon((-3, -2), (6, -2 - tilt / 3), (6 - tilt / 3, -10 - tilt / 3), (-4 - tilt / 3, -10)), TEAL
    )


def card(face_up: bool = False) -> Sheet:
    sheet = Sheet().block(-2, 0, 6, 8, WHITE)
    return sheet.fill(box(0, 3, 2, 2), RED) if face_up else sheet.fill(box(-1, 1, 4, 6), BLUE)


def duck() -> Sheet:
    sheet = Sheet().solid(oval(0, 2, 4, 2.4) | oval(-2, 5, 2.2) | {(3, 4)}, GOLD)
    return sheet.fill({(-3, 5)}, INK).fill({(-5, 4), (-6, 4)}, ORANGE)


def dumbbell() -> Sheet:
    """About its middle."""
    return Sheet().fill(box(-4, -1, 8, 2), STEEL).block(-7, -4, 4, 8, SLATE, 1).block(3, -4, 4, 8, SLATE, 1)


def broom(top: Point, tip: float) -> Sheet:
    sheet = rod(top, (tip, 7), OAK).solid(polygon((tip - 2, 8), (tip + 2, 8), (tip + 7, 1), (tip - 4, 1)), GOLD)
    return sheet.fill(box(round(tip) - 2, 6, 5, 1), RED)


PARCELS = {"food": groceries(), "water": carboy(), "dogFood": kibble(), "book": book(), "record": sleeve()}
