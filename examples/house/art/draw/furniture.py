"""Pieces that more than one room has. y is counted from the floor, and furniture stands at 2."""
from palette import BRICK, BRIGHTS, CREAM, GOLD, LEAF, LEMON, MOSS, OAK, PINE, WALNUT, WATER, WHITE
from pixels import Colour, Shape, Sheet, box, capsule, edge, light, line, noise, only, oval, polygon, shade


def window(sheet: Sheet, x: int, y: int, width: int, height: int, drapes: Colour | None = None) -> Shape:
    """Gives the panes."""
    sheet.block(x - 3, y - 3, width + 6, height + 6, WHITE).block(x - 5, y - 5, width + 10, 4, WHITE)
    panes = box(x, y, width, height) - box(x + width // 2 - 1, y, 2, height) - box(x, y + height // 2, width, 1)
    sheet.fill(box(x - 1, y - 1, width + 2, height + 2), shade(WHITE, 0.45)).fill(box(x, y, width, height), WHITE)
    if drapes is None:
        return panes
    top = y + height + 4
    for outer, way in ((x - 6, 1), (x + width + 6, -1)):
        cloth = polygon(
            (outer, top),
            (outer + way * 13, top),
            (outer + way * 10, top - height * 0.4),
            (outer + way * 4, y + 7),
            (outer + way * 6, y - 4),
            (outer, y - 4),
        )
        drape = Sheet().solid(cloth, drapes).fill(only(cloth, lambda i, j: i % 3 == 0), shade(drapes))
        sheet.paste(drape.fill(only(cloth, lambda i, j: j in (y + 6, y + 7)), GOLD))
        panes -= drape.shape
    sheet.block(x - 9, top - 1, width + 18, 3, WALNUT)
    return panes


def table(sheet: Sheet, x: int, width: int, wood: Colour = OAK) -> None:
    sheet.block(x + 2, 2, 4, 18, wood).block(x + width - 6, 2, 4, 18, wood).block(x + 2, 17, width - 4, 4, shade(wood))
    sheet.block(x, 20, width, 4, wood)


def chair(sheet: Sheet, x: int, cushion: Colour, wood: Colour = OAK) -> None:
    """For someone who sits at x and faces right."""
    sheet.block(x - 9, 2, 4, 33, wood, 1).block(x + 4, 2, 4, 10, wood).fill(box(x - 5, 6, 9, 1), edge(wood))
    sheet.block(x - 9, 10, 18, 3, wood).block(x - 6, 12, 15, 3, cushion, 1)


def drawers(sheet: Sheet, x: int, width: int, count: int, wood: Colour) -> None:
    sheet.block(x + 1, 2, width - 2, count * 8 + 4, wood).block(x, count * 8 + 4, width, 3, wood)
    for i in range(count):
        sheet.panel(x + 3, 5 + i * 8, width - 6, 6, wood).fill(box(x + width // 2 - 1, 7 + i * 8, 2, 2), GOLD)


def shelf(sheet: Sheet, x: int, y: int, width: int, wood: Colour = OAK) -> None:
    sheet.block(x + 2, y - 5, 3, 4, wood).block(x + width - 5, y - 5, 3, 4, wood).block(x, y - 2, width, 3, wood)


def books(sheet: Sheet, x: int, y: int, width: int) -> Sheet:
    end = x + width
    while x + 2 <= end:
        thick, tall = min(2 + int(noise(x, y) * 2), end - x), 7 + int(noise(y, x) * 4)
        colour = BRIGHTS[int(noise(x + 7, y) * len(BRIGHTS))]
        sheet.fill(box(x, y, thick, tall), colour).fill(box(x + thick - 1, y, 1, tall), shade(colour, 0.4))
        sheet.fill(box(x, y + tall - 3, thick - 1, 1), light(colour, 0.7))
        x += thick
    return sheet


def picture(sheet: Sheet, x: int, y: int, width: int, height: int, ground: Colour = LEAF, frame: Colour = GOLD) -> None:
    view = box(x + 2, y + 2, width - 4, height - 4)
    sheet.block(x, y, width, height, frame).fill(view, light(WATER)).fill(
        view & oval(x + width * 0.68, y + height * 0.66, 2), WHITE
    )
    sheet.fill(view & oval(x + width * 0.8, y, width * 0.5, height * 0.42), shade(ground))
    sheet.fill(view & oval(x + width * 0.25, y, width * 0.5, height * 0.52), ground)


def plant(sheet: Sheet, x: int, y: int, size: float, pot: Colour = BRICK) -> Sheet:
    half = round(2 + size / 5)
    root = x, y + half * 1.6
    for across, up in ((-0.55, 0.45), (0.55, 0.5), (-0.35, 0.85), (0.35, 0.8), (0, 1), (-0.12, 0.5)):
        tip = x + across * size, root[1] + up * size
        middle = x + across * size * 0.6, root[1] + up * size * 0.72
        sheet.fill(line(root, middle), MOSS).solid(capsule(middle, tip, 0.7 + size / 11), LEAF if up != 0.85 else MOSS)
    sheet.solid(
        polygon((x - half, root[1]), (x + half, root[1]), (x + half - 1.5, y + 1), (x - half + 1.5, y + 1)), pot
    )
    return sheet


def jar(sheet: Sheet, x: int, y: int, colour: Colour, tall: int = 8) -> None:
    sheet.block(x, y, 6, tall, colour, 1).fill(box(x + 1, y + tall - 1, 4, 2), WALNUT).fill(
        box(x + 1, y + 2, 4, 2), CREAM
    )


def rug(sheet: Sheet, x: int, width: int, colour: Colour) -> None:
    pile = polygon((x, -2), (x + width, -2), (x + width - 4, 4), (x + 4, 4))
    sheet.fill(pile, colour).fill(only(pile, lambda i, j: j == -2), shade(colour))
    sheet.fill(
        only(pile, lambda i, j: j in (0, 1) and (i + j * 2) % 6 < 2 and x + 5 < i < x + width - 5), light(colour, 0.6)
    )


def pendant(sheet: Sheet, x: int, colour: Colour) -> None:
    sheet.fill(box(x, 74, 1, 7), edge(PINE)).fill(oval(x + 0.5, 68, 2.6), LEMON)
    sheet.solid(only(oval(x + 0.5, 68, 7.5, 6), lambda i, j: j >= 69), colour)
