"""The studio, the gallery and the den."""
from files import Layers
from furniture import books, chair, jar, picture, plant, rug, shelf, table, window
from palette import (BLUE, BRIGHTS, CREAM, GOLD, INK, IRON, LEAF, LEMON, MOSS, NAVY, OAK, ORANGE, PINE, PINK, PLUM, RED,
                     SLATE, STEEL, TEAL, WALNUT, WATER, WHITE)
from pixels import Shape, Sheet, box, capsule, edge, line, only, oval, polygon, shade, stack
from plan import ATTIC, Fitting, Furnished
from things import quaver, rod

PIANO = 432


def studio(flat: Sheet, sheet: Sheet) -> Shape:
    rug(flat, 132, 84, TEAL)
    sheet.block(24, 2, 20, 14, PINE).block(27, 15, 13, 9, OAK).fill(box(33, 3, 2, 12), CREAM)
    for foot in (54, 63, 72):
        sheet.paste(rod((63, 42), (foot, 2), OAK))
    sheet.solid(capsule((73, 41), (66, 45), 1.4), IRON).solid(capsule((66, 45), (57, 51), 2.6), GOLD)
    sheet.solid(capsule((57, 51), (54, 53), 3.4), GOLD)
    for foot in (104, 126):
        sheet.paste(rod((115, 60), (foot, 2), OAK))
    sheet.block(102, 27, 26, 24, WHITE).block(100, 24, 30, 4, OAK)
    chair(sheet, 164, GOLD)
    table(sheet, 174, 50, PINE)
    sheet.block(208, 23, 13, 5, WHITE).fill(box(209, 25, 11, 1), STEEL).block(198, 2, 11, 12, SLATE).solid(
        oval(203, 15, 2), WHITE
    )
    shelf(sheet, 180, 58, 42)
    books(sheet, 182, 59, 18)
    jar(sheet, 203, 59, BLUE)
    plant(sheet, 216, 59, 7)
    return window(flat, 58, 44, 26, 24)


def gallery(flat: Sheet, sheet: Sheet) -> Shape:
    flat.solid(oval(296, 47, 19), WHITE).fill(oval(296, 47, 16.6) - oval(296, 47, 15.6), shade(WHITE, 0.45))
    for i in range(9):
        x, sag = 258 + i * 9, round(3 - (i - 4) ** 2 * 0.25)
        sheet.fill(polygon((x, 79 - sag), (x + 9, 79 - sag), (x + 4.5, 71 - sag)), BRIGHTS[i % 5])
    return oval(296, 47, 15.6) - box(295, 28, 2, 44) - box(276, 46, 40, 2) - sheet.shape


def den(flat: Sheet, sheet: Sheet) -> None:
    rug(flat, 470, 76, GOLD)
    sheet.block(349, 2, 32, 20, WALNUT).fill(box(352, 5, 26, 13), edge(WALNUT)).block(354, 21, 22, 6, OAK)
    sheet.solid(line((357, 27), (355, 33), (358, 38)), GOLD).solid(polygon((356, 37), (365, 55), (375, 40)), GOLD)
    sheet.solid(capsule((366, 53), (373, 42), 3), GOLD).fill(capsule((367, 51), (372, 44), 1.8), shade(ORANGE, 0.5))
    x = PIANO
    sheet.block(x - 31, 2, 62, 48, IRON).block(x - 33, 48, 66, 4, IRON).panel(x - 27, 6, 54, 14, shade(IRON))
    sheet.panel(x - 27, 34, 14, 12, IRON).panel(x + 13, 34, 14, 12, IRON).block(x - 10, 33, 20, 14, WHITE)
    sheet.fill(only(box(x - 8, 35, 16, 10), lambda i, j: j % 3 == 0 and i != x), SLATE)
    keys = box(x - 29, 25, 58, 5)
    sheet.block(x - 33, 21, 66, 11, IRON).fill(keys, WHITE).fill(only(keys, lambda i, j: i % 2 == 0 and j == 25), STEEL)
    sheet.fill(only(keys, lambda i, j: j > 26 and i % 14 in (0, 2, 6, 8, 10)), INK)
    sheet.block(x - 32, 2, 4, 20, IRON).block(x + 28, 2, 4, 20, IRON)
    sheet.block(x - 9, 2, 3, 10, PINE).block(x + 6, 2, 3, 10, PINE).block(x - 11, 10, 22, 6, RED, 2)
    sheet.solid(polygon((x - 26, 53), (x - 18, 53), (x - 22, 64)), OAK).fill(line((x - 22, 54), (x - 20, 61)), GOLD)
    plant(sheet, x + 22, 52, 9, CREAM)
    sheet.solid(oval(489, 7, 14, 6) | oval(480, 14, 7, 11), ORANGE).fill(
        line((484, 16), (487, 9), (497, 7)), shade(ORANGE)
    )
    sheet.paste(rod((533, 12), (529, 2), OAK)).paste(rod((551, 12), (555, 2), OAK)).block(524, 11, 36, 26, OAK, 3)
    sheet.fill(box(527, 14, 24, 20, 3), SLATE).fill(line((530, 28), (533, 31)), STEEL).fill(
        box(554, 28, 3, 3) | box(554, 22, 3, 3), CREAM
    )
    sheet.fill(line((534, 47), (541, 37), (548, 45)), STEEL)
    picture(sheet, 500, 46, 20, 24, PINK, IRON)
    sheet.block(563, 2, 17, 12, NAVY, 1).fill(box(570, 7, 3, 3), GOLD)


def attic_floor() -> Furnished:
    flat, standing = Sheet(), Sheet()
    panes = studio(flat, standing) | gallery(flat, standing)
    den(flat, standing)
    return Furnished(ATTIC, flat, standing, panes)


def easel(_: int) -> Layers:
    canvas = box(104, 29, 22, 20)
    strokes = [
        Sheet().fill(canvas, WATER),
        Sheet().fill(canvas & oval(110, 27, 20, 10), LEAF).fill(oval(121, 44, 2.6), LEMON),
        Sheet()
        .fill(box(109, 34, 9, 6), CREAM)
        .fill(polygon((107, 40), (120, 40), (113.5, 46)), RED)
        .fill(box(112, 34, 2, 4), NAVY),
        Sheet()
        .fill(oval(122, 37, 2.6), MOSS)
        .fill(box(121, 32, 1, 3), WALNUT)
        .fill({(106, 31), (110, 30), (116, 31)}, PINK),
    ]
    return {f"strokes>{i}": stroke for i, stroke in enumerate(strokes)}


def typewriter(step: int) -> Layers:
    def carriage(shift: int, page: int) -> Sheet:
        sheet = Sheet().block(190 - shift, 33, 12, page, WHITE)
        sheet.fill(only(box(192 - shift, 35, 8, page - 4), lambda x, y: y % 2 == 0 and (x + y) % 5 > 0), SLATE)
        return sheet.block(187 - shift, 31, 18, 4, IRON, 1)

    case = Sheet().solid(polygon((178, 24), (203, 24), (203, 32), (189, 32), (186, 28), (178, 26)), TEAL)
    case.fill({(180 + i * 2, 27 + i // 2) for i in range(4)}, WHITE).fill(box(192, 27, 7, 1), GOLD)
    return {"typing=false": carriage(0, 7), "typing=true": carriage(step - 3, 13), "case": case}


def gramophone(step: int) -> Layers:
    spin = Sheet().fill(box(359, 27, 16, 1), INK).fill({(360 + step * 3 % 14, 27)}, WHITE)
    notes = stack(
        quaver(LEMON).at(376 + step % 3, 50 + step * 2), quaver(PINK).at(386 - step % 2, 48 + (step + 3) % 6 * 3)
    )
    sleeves = {f"records>{i - 2}": Sheet().block(352 + i * 3, 5, 4, 12, BRIGHTS[i]) for i in range(8)}
    return {**sleeves, "recordOn=true": stack(spin, notes)}


def television(step: int) -> Layers:
    glass = box(527, 14, 24, 20, 3)
    show = Sheet().fill(glass, WATER).fill(glass & box(527, 14, 24, 6), LEAF)
    for x, colour, hop in ((527 + step * 4, PLUM, step % 2), (537 + step * 4, WHITE, 1 - step % 2)):
        show.fill(
            glass & (oval(x, 22 + hop * 2, 3, 2.4) | oval(x + 3, 25 + hop * 2, 2) | {(x + 2, 28 + hop * 2)}), colour
        )
    return {"tvOn=true": show}


FITTINGS = (
    Fitting("Easel", ATTIC, easel),
    Fitting("Typewriter", ATTIC, typewriter, 6, 300),
    Fitting("Gramophone", ATTIC, gramophone, 6, 200),
    Fitting("Screen", ATTIC, television, 6, 200),
)
