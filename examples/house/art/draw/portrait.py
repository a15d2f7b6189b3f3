"""Pip in close-up, as a puppet. Each jumper is a stance, and so is being ill."""
from files import Layers
from palette import BLUE, CREAM, GOLD, HAIR, INK, JUMPER, LEAF, PINK, PLUM, RED, SKIN, TEAL, WATER, WHITE
from pixels import Colour, Shape, Sheet, box, capsule, edge, faint, grown, light, mix, moved, only, oval, polygon, shade

PORTRAIT_AREA = (-80, 0, 160, 180)
JUMPERS = {"red": JUMPER, "teal": TEAL, "gold": GOLD, "plum": PLUM}


def rounded(sheet: Sheet, shape: Shape, colour: Colour, depth: float = 0.18) -> Sheet:
    return sheet.solid(shape, colour).fill(shape - moved(shape, -3, 3), shade(colour, depth))


def curve(x: float, y: float, half: int, bend: float, thick: float = 0.9, tilt: float = 0) -> Shape:
    points = [(x + i, y + bend * (i / half) ** 2 + tilt * i / half) for i in range(-half, half + 1)]
    return {pixel for a, b in zip(points, points[1:]) for pixel in capsule(a, b, thick)}


def shoulders(wool: Colour) -> Sheet:
    torso = box(-46, -30, 92, 108, 30) & box(-60, 0, 120, 90)
    sheet = rounded(Sheet(), torso, wool)
    sheet.fill(only(torso, lambda x, y: 46 <= y + x * x / 500 < 55), CREAM)
    sheet.fill(
        only(torso, lambda x, y: 48 <= y + x * x / 500 < 53 and abs(x % 6 - 3) + abs(round(y + x * x / 500) - 50) < 2),
        wool,
    )
    sheet.fill(only(torso, lambda x, y: abs(x + 0.5) // 1 == 30 and y < 58), shade(wool, 0.4))
    collar = oval(0, 76, 19, 9)
    return sheet.solid(collar, wool).fill(only(collar, lambda x, y: x % 3 == 0), shade(wool))


def head(skin: Colour) -> Sheet:
    sheet = rounded(Sheet(), oval(0, 126, 37, 33), shade(HAIR, 0.2))
    for side in (-1, 1):
        rounded(sheet, oval(side * 35, 109, 6.5, 8.5), skin).fill(oval(side * 36, 109, 2.5, 4.5), shade(skin))
    face = oval(0, 116, 33, 32) | box(-29, 79, 58, 50, 24)
    rounded(sheet, face, skin, 0.12)
    hair = only(oval(0, 128, 38, 32), lambda x, y: y > 138 - max(0, abs(x) - 24) * 2.4)
    for x, y, lean in ((-19, 130, -3), (-3, 131, -4), (13, 130, -3), (26, 132, 2)):
        hair |= polygon((x - 9, 141), (x + 11, 141), (x + lean, y))
    hair |= polygon((-9, 157), (-5, 169), (6, 158)) | polygon((2, 157), (15, 167), (15, 154))
    sheet.fill(moved(hair, 1, -3) & face, shade(skin, 0.16))
    rounded(sheet, hair, HAIR, 0.28).fill(
        curve(-12, 153, 11, -3, 1.2, 3) | curve(14, 152, 5, -1, 1, -2), light(HAIR, 0.25)
    )
    for side in (-1, 1):
        sheet.fill(oval(side * 21, 101, 6, 3.6), faint(RED, 0.22))
        sheet.fill({(side * 18, 103), (side * 22, 104), (side * 21, 100)}, shade(skin, 0.3))
    return sheet.fill(oval(0, 105, 4, 3), mix(skin, RED, 0.16)).fill(curve(0, 102.5, 3, 1.5, 0.6), shade(skin, 0.36))


def eyes(openness: float, wet: bool = False) -> Sheet:
    sheet = Sheet()
    for x in (-14, 14):
        if openness <= 0:
            sheet.fill(curve(x, 113 - openness * 4, 5, 3 + openness * 6, 1.1), INK)
            continue
        lid = 108 + 15 * openness
        ball = only(oval(x, 115, 4.6, 6.6), lambda i, j: j < lid)
        sheet.fill(ball, INK).fill(ball & oval(x, 111, 3, 2), shade(BLUE)).fill(ball & box(x - 3, 116, 3, 3), WHITE)
        if wet:
            sheet.fill(curve(x, 108.5, 4, 1.5), WATER)
    return sheet


def brows(lift: float, tilt: float) -> Sheet:
    return Sheet().fill(
        curve(-14, 126 + lift, 6, -1.5, 1.1, tilt) | curve(14, 126 + lift, 6, -1.5, 1.1, -tilt), shade(HAIR, 0.4)
    )


def open_mouth(across: float, up: float, teeth: bool) -> Sheet:
    hole = only(oval(0, 95 - up * 0.3, across, up), lambda x, y: y < 97)
    sheet = (
        Sheet()
        .fill(grown(hole), edge(SKIN))
        .fill(hole, edge(RED))
        .fill(hole & oval(0, 93 - up * 1.2, across * 0.7, 3.5), PINK)
    )
    return sheet.fill(only(hole, lambda x, y: teeth and y >= 95), WHITE)


def puppet() -> Layers:
    lips = {"B": (8, 2.6, True), "C": (8, 4.6, True), "D": (9, 7, True), "E": (5.5, 5, False), "F": (3, 3, False)}
    return {
        **{f"body@{name}": shoulders(wool) for name, wool in JUMPERS.items()},
        "body@ill": shoulders(BLUE),
        "head": head(SKIN),
        "head@ill": head(light(LEAF, 0.4)),
        "mouth.X": Sheet().fill(curve(0, 92, 9, 4), edge(RED)),
        "mouth.X happy": open_mouth(11, 7, True),
        "mouth.X sad": Sheet().fill(curve(0, 94, 7, -3), edge(RED)),
        "mouth.A": Sheet().fill(curve(0, 93, 7, 1), edge(RED)),
        **{f"mouth.{shape}": open_mouth(*size) for shape, size in lips.items()},
        "eyes.open": eyes(1),
        "eyes.half": eyes(0.45),
        "eyes.blink": eyes(0),
        "eyes.laughing": eyes(-1),
        "eyes.sad": eyes(0.85, wet=True),
        "eyes.blink sad": eyes(0),
        "brows.neutral": brows(0, 0),
        "brows.happy": brows(1.5, 0),
        "brows.sad": brows(0, 2.5),
    }
