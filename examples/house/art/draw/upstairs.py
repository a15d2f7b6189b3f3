"""The bathroom, the study, the landing and the bedroom."""
from files import Layers
from furniture import books, chair, drawers, jar, picture, plant, rug, shelf, table, window
from palette import (BLUE, CREAM, GOLD, INK, LEAF, LEMON, NAVY, OAK, ORANGE, PINE, PINK, PLUM, RED, STEEL, TEAL, WALNUT,
                     WATER, WHITE)
from pixels import Shape, Sheet, box, light, line, only, oval, polygon
from plan import FIRST, Fitting, Furnished
from things import glyph

BATH, BED = 52, 447


def bath_side() -> Sheet:
    """About its middle. Whoever is in the bath draws it again in front of himself."""
    sheet = Sheet().solid(box(-22, 1, 4, 5, 1) | box(18, 1, 4, 5, 1), GOLD)
    sheet.solid(box(-27, 4, 54, 26, 10) & box(-27, 4, 54, 14), WHITE).fill(box(-24, 13, 48, 1), WATER)
    return sheet.block(-30, 17, 60, 4, WHITE, 1.5)


def quilt(start: int, lump: int) -> Sheet:
    """About the middle of the bed. A sleeper draws it again over himself."""
    cloth = box(start, 9, 35 - start, 13, 2)
    if lump:
        cloth |= (oval(start + 11, 20, 15, lump + 1) | oval(14, 20, 14, lump - 2) | oval(26, 20, 5, lump)) & box(
            start, 9, 60, 30
        )
    sheet = Sheet().solid(cloth, BLUE)
    sheet.fill(only(cloth, lambda x, y: (x // 6 + (y + 3) // 6) % 2 == 0), light(BLUE, 0.25))
    sheet.fill(only(cloth, lambda x, y: x % 12 == 3 and y % 12 == 0), LEMON)
    return sheet.solid(only(cloth, lambda x, y: x < start + 5), WHITE)


def bathroom(flat: Sheet, sheet: Sheet) -> None:
    rug(flat, 80, 32, PINK)
    sheet.solid(line((25, 20), (25, 72), (28, 76), (50, 76), (52, 74)), STEEL)
    sheet.solid(polygon((46, 70), (58, 70), (54, 74), (50, 74)), STEEL).paste(bath_side(), BATH, 0)
    sheet.block(93, 2, 8, 17, WHITE).solid(box(87, 16, 20, 12, 5) & box(87, 16, 20, 7), WHITE).fill(
        box(96, 24, 2, 4), GOLD
    )
    sheet.solid(oval(97, 47, 9, 12), GOLD).fill(oval(97, 47, 7.4, 10.4), light(WATER, 0.4))
    sheet.fill(line((93, 47), (98, 53)) | line((95, 44), (100, 50)), WHITE)
    sheet.fill(box(122, 20, 2, 34), STEEL).block(114, 52, 18, 11, WHITE, 1).fill(line((133, 60), (133, 42)), GOLD)
    sheet.block(118, 2, 10, 8, WHITE).block(116, 13, 14, 15, OAK, 5).block(115, 7, 16, 8, WHITE, 3).block(
        114, 13, 18, 3, OAK, 1
    )
    plant(sheet, 122, 63, 7, TEAL)
    shelf(sheet, 66, 48, 18, WHITE)
    jar(sheet, 68, 49, PINK)
    jar(sheet, 75, 49, TEAL, 10)


def study(flat: Sheet, sheet: Sheet) -> None:
    chair(sheet, 164, TEAL, WALNUT)
    table(sheet, 174, 50, WALNUT)
    sheet.block(203, 5, 16, 14, WALNUT).fill(box(210, 11, 2, 2), GOLD)
    sheet.block(192, 23, 29, 5, CREAM).block(194, 27, 25, 21, CREAM, 2).fill(box(197, 31, 19, 14, 1), INK)
    shelf(sheet, 184, 60, 38)
    books(sheet, 186, 61, 22).solid(oval(215, 67, 4.4), BLUE).fill(oval(214, 68, 2) | {(217, 65), (216, 65)}, LEAF)
    sheet.block(147, 42, 22, 22, PINE)
    for x, y, colour in ((150, 53, LEMON), (158, 51, PINK), (152, 45, WHITE)):
        sheet.fill(box(x, y, 7, 7), colour).fill({(x + 3, y + 6)}, RED)


def bedroom(flat: Sheet, sheet: Sheet) -> Shape:
    rug(flat, 494, 56, PLUM)
    sheet.block(350, 2, 35, 64, OAK).block(348, 64, 39, 4, OAK).block(355, 68, 24, 8, RED, 1).fill(
        box(360, 69, 2, 6), GOLD
    )
    sheet.panel(353, 16, 14, 45, OAK).panel(368, 16, 14, 45, OAK).panel(353, 5, 29, 9, OAK)
    sheet.fill(box(364, 35, 2, 3) | box(369, 35, 2, 3) | box(366, 9, 3, 1), GOLD)
    drawers(sheet, 389, 17, 2, PINE)
    sheet.block(410, 6, 74, 6, WALNUT).block(411, 11, 72, 10, WHITE, 2).block(413, 19, 20, 7, WHITE, 3)
    sheet.paste(quilt(-14, 0), BED, 0).block(407, 2, 5, 36, WALNUT).block(482, 2, 5, 25, WALNUT)
    sheet.solid(oval(409.5, 39, 2.4) | oval(484.5, 28, 2.4), GOLD)
    picture(sheet, 436, 50, 30, 20, BLUE, WALNUT)
    sheet.solid(polygon((447, 58), (452, 66), (452, 58)), WHITE).fill(box(446, 56, 9, 2), RED)
    drawers(sheet, 552, 29, 3, PINE)
    plant(sheet, 574, 31, 9, PLUM)
    sheet.block(555, 31, 10, 12, GOLD).fill(box(557, 33, 6, 8), CREAM).fill(oval(560, 36, 2), ORANGE)
    return window(flat, 506, 32, 30, 34, PLUM)


def first_floor() -> Furnished:
    flat, standing = Sheet(), Sheet()
    panes = bedroom(flat, standing) | window(flat, 308, 46, 22, 22)
    bathroom(flat, standing)
    study(flat, standing)
    plant(standing, 250, 2, 22, NAVY)
    return Furnished(FIRST, flat, standing, panes)


def monitor(step: int) -> Layers:
    game = Sheet().fill(box(197, 31, 19, 14, 1), NAVY).fill(box(204 + step % 3 * 2, 32, 3, 1), WHITE)
    for i in range(3):
        game.paste(
            glyph(".#. ### #.#" if step % 2 else "#.# ### .#.", (LEAF, PINK, GOLD)[i]), 199 + i * 5 + step % 2, 40
        )
    return {"light": Sheet().fill({(215, 29)}, LEAF), "doing=Computer": game.fill({(206, 34 + step)}, LEMON)}


def alarm_clock(step: int) -> Layers:
    still = Sheet().solid(oval(393.5, 32, 1.8) | oval(400.5, 32, 1.8), GOLD).solid(oval(397, 28, 4.2), RED)
    still.fill(oval(397, 28, 3), WHITE).fill(line((397, 30), (397, 28), (398, 27)), INK)
    rings = line((389, 35), (387, 38)) | line((404, 35), (406, 38)) | line((397, 38), (397, 41))
    return {
        "alarmRings=false": still,
        "alarmRings=true": still.at(step, step * 2).fill(rings if step else set(), WHITE),
    }


FITTINGS = (Fitting("Monitor", FIRST, monitor, 6, 200), Fitting("AlarmClock", FIRST, alarm_clock, 2, 100))
