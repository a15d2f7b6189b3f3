"""Walls, floors, stairs and the roof, with the rooms' furniture in them."""
import math
from collections.abc import Callable

from attic import attic_floor
from downstairs import ground_floor
from files import Layers
from furniture import pendant
from outdoors import garden
from palette import BRICK, CREAM, GOLD, INK, LEMON, MINT, MOSS, OAK, PINE, RED, SLATE, TEAL, WALNUT, WHITE
from pixels import (Colour, Shape, Sheet, banded, box, edge, faint, grown, light, line, mix, moved, noise, only, oval,
                    polygon, rgb, shade)
from plan import (ATTIC, BATHROOM, BOARDS, CEILING, FIRST, GROUND, HALL, KITCHEN, LEFT, LOFT, RIGHT, ROOMS, SKIRTING,
                  STAIRS_LEFT, STAIRS_RIGHT, STOREY, Fitting, Room)
from upstairs import first_floor

STEP = 9
NIGHT = rgb(0x171240)
Pattern = Callable[[int, int], bool]


def stripes(x: int, _: int) -> bool:
    return x % 10 < 4


def sprigs(x: int, y: int) -> bool:
    return abs((x + y // 10 % 2 * 6) % 12 - 6) + abs(y % 10 - 5) == 1


def trellis(x: int, y: int) -> bool:
    return (x + y) % 14 == 0 or (x - y) % 14 == 0


def tiles(x: int, y: int) -> bool:
    return x % 7 == 0 or y % 7 == 0


def planks(x: int, y: int) -> bool:
    return x % 11 == 0 or (y + x // 11 * 17) % 53 == 0


# Each room's paper, its pattern, and the colour of its panelling if it has any.
PAPERS: dict[str, tuple[Colour, Pattern, Colour | None]] = {
    "kitchen": (rgb(0xF2CF82), sprigs, CREAM),
    "hall": (rgb(0xD9B48F), stripes, None),
    "parlour": (rgb(0x8FB79B), trellis, CREAM),
    "bathroom": (rgb(0xA5D3D6), tiles, None),
    "study": (rgb(0xC9C47E), stripes, OAK),
    "landing": (rgb(0xD9B48F), stripes, None),
    "bedroom": (rgb(0xE2A9A0), sprigs, CREAM),
    "studio": (rgb(0xE3C08E), planks, None),
    "gallery": (rgb(0xD9B48F), stripes, None),
    "den": (rgb(0x8497BD), planks, None),
}


def from_lamp(room: Room, x: int, y: int) -> float:
    return math.hypot(x - room.lamp, (y - room.floor - 62) * 1.25)


def bare_room(room: Room) -> Sheet:
    paper, pattern, panelling = PAPERS[room.name]
    sheet = Sheet()
    shape = room.shape
    for x, y in shape:
        up = y - room.floor
        if up < SKIRTING and room in (KITCHEN, BATHROOM):
            colour = WHITE if ((x + up) // 6 + up // 3) % 2 else BRICK if room == KITCHEN else TEAL
            colour = shade(colour, 0.12 + up / 50)
        elif up < SKIRTING:
            colour = shade(OAK, 0.3 if up % 3 == 2 or (x + up // 3 * 13) % 37 == 0 else 0.04 + up / 60)
        elif up < SKIRTING + 4:
            colour = shade(CREAM, (0.4, 0.14, 0.14, 0)[up - SKIRTING])
        elif panelling and up < 28:
            colour = shade(panelling, 0 if up == 27 else 0.3 if up == 25 else 0.2 if x % 8 == 0 and up < 25 else 0.1)
        else:
            colour = shade(paper, 0.09) if pattern(x, up) else paper
        glow = max(-3, 3 - banded(from_lamp(room, x, y) / 22, x, y))
        colour = mix(colour, LEMON, glow * 0.08) if glow > 0 else shade(colour, -glow * 0.035)
        sheet.put((x, y), colour)
    for depth in (2, 5):
        sheet.fill(shape - moved(shape, depth, -depth), faint(INK, 0.11))
    return sheet


def flight(floor: int) -> tuple[Sheet, Sheet]:
    """The steps, and the banisters that a climber passes behind."""
    steps, rails = Sheet(), Sheet()
    count = STOREY // STEP
    stringer = polygon((-4, 0), (10, 0), (STOREY + 4, STOREY - 6), (STOREY + 4, STOREY - 1), (STOREY - 5, STOREY - 1))
    for i in range(count):
        stringer |= box(i * STEP + 4, i * STEP, STEP, STEP - 1)
    steps.solid(stringer, CREAM)
    for i in range(count):
        x, y = i * STEP + 3, (i + 1) * STEP
        steps.block(x - 1, y - 3, STEP + 2, 3, OAK).fill(box(x, y - 1, STEP, 1), RED)
        rails.fill(box(x + 4, y, 1, 18), WHITE).fill(box(x + 5, y, 1, 19), shade(CREAM, 0.4))
    rails.solid(line((2, 22), (STOREY - 2, STOREY + 18)) | line((2, 23), (STOREY - 2, STOREY + 19)), WALNUT)
    rails.block(-1, 1, 5, 26, WALNUT).block(-2, 26, 7, 5, WALNUT, 2)
    if floor == FIRST:
        return steps.mirrored().at(STAIRS_RIGHT, floor), rails.mirrored().at(STAIRS_RIGHT, floor)
    return steps.at(STAIRS_LEFT, floor), rails.at(STAIRS_LEFT, floor)


def roof() -> Sheet:
    top = ATTIC + CEILING
    sheet = Sheet().block(473, top, 26, 42, BRICK).block(470, top + 39, 32, 5, CREAM).block(481, top + 43, 10, 6, BRICK)
    sheet.fill(only(box(474, top, 24, 39), lambda x, y: y % 4 == 0 or (x + y // 4 % 2 * 4) % 8 == 0), shade(BRICK))
    slates = polygon(
        (3, ATTIC + 16),
        (LEFT + 32, top + 8),
        (LEFT + 66, top + 27),
        (RIGHT - 66, top + 27),
        (RIGHT - 32, top + 8),
        (RIGHT + 17, ATTIC + 16),
    )
    tile = rgb(0xA8483F)
    sheet.solid(slates, tile)
    for x, y in slates:
        across = x + y // 5 % 2 * 4
        tone = (
            shade(tile, 0.4)
            if y % 5 == 0 or (across % 8 == 0 and y % 5 < 3)
            else light(tile, noise(across // 8, y // 5) // 0.34 * 0.07)
        )
        sheet.put((x, y), tone)
    return sheet.block(LEFT + 62, top + 25, RIGHT - LEFT - 124, 4, shade(tile), 1)


def shell() -> Sheet:
    """The walls and floors where they are cut through."""
    walls = box(LEFT - 6, GROUND - 9, RIGHT - LEFT + 12, ATTIC - GROUND + 30) | grown(grown(grown(grown(LOFT))))
    sheet = roof().solid(walls, rgb(0xEBD9B8))
    for floor in (GROUND, FIRST, ATTIC):
        sheet.block(LEFT - 7, floor - 9, RIGHT - LEFT + 14, 7, WALNUT if floor > GROUND else SLATE)
        sheet.fill({(x, floor - 6) for x in range(LEFT, RIGHT, 16)}, edge(WALNUT))
    return sheet


def doorways(sheet: Sheet) -> None:
    """A wall between rooms is cut at its door, so only its top and its far post show."""
    for room, beyond in zip(ROOMS, ROOMS[1:]):
        if room.floor == beyond.floor:
            x, y = room.right, room.floor
            sheet.fill(box(x, y + BOARDS, 4, SKIRTING - BOARDS), shade(PINE)).fill(
                box(x, y + SKIRTING, 4, 60), shade(CREAM, 0.3)
            )
            sheet.fill(box(x, y + SKIRTING, 1, 60), shade(CREAM, 0.1)).block(x - 1, y + 64, 6, 3, WALNUT)


def interior() -> Shape:
    return {pixel for room in ROOMS for pixel in room.shape} | {
        pixel for room in ROOMS if room.right != RIGHT for pixel in box(room.right, room.floor + BOARDS, 4, 67)
    }


def build() -> Sheet:
    sheet = garden().paste(shell())
    inside = interior()
    sheet.fill(grown(inside), edge(OAK))
    for room in ROOMS:
        sheet.paste(bare_room(room))
    doorways(sheet)
    for storey in (ground_floor(), first_floor(), attic_floor()):
        standing = storey.standing.at(0, storey.floor)
        if storey.floor < ATTIC:
            standing.paste(flight(storey.floor)[0])
        for room in ROOMS:
            if room.floor == storey.floor:
                lamp = Sheet()
                pendant(lamp, room.lamp, (MOSS, GOLD, RED, MINT)[room.lamp % 4])
                standing.paste(lamp, 0, room.floor)
        sheet.paste(storey.flat, 0, storey.floor).fill(moved(standing.shape, 2, -1) & inside, faint(INK, 0.2))
        sheet.erase(moved(storey.panes, 0, storey.floor)).paste(standing)
    return sheet


HOUSE = build()


def banisters(_: int) -> Layers:
    sheet = flight(GROUND)[1].paste(flight(FIRST)[1])
    for floor in (FIRST, ATTIC):
        # The stairs come up behind each landing.
        landing = box(HALL.left, floor - 9, HALL.right - HALL.left, 12)
        sheet.paste(Sheet({pixel: HOUSE.pixels[pixel] for pixel in landing}))
        sheet.fill(box(HALL.left, floor + BOARDS + 1, HALL.right - HALL.left, 5), shade(OAK, 0.06))
        sheet.fill(
            box(HALL.left, floor - 1, HALL.right - HALL.left, 1) | box(HALL.left, floor + 2, HALL.right - HALL.left, 1),
            shade(OAK, 0.3),
        )
        sheet.block(HALL.left - 1, floor - 9, HALL.right - HALL.left + 2, 7, WALNUT)
    for x in range(262, 338, STEP):
        sheet.fill(box(x, ATTIC + 3, 1, 18), WHITE).fill(box(x + 1, ATTIC + 3, 1, 18), shade(CREAM, 0.4))
    return {"rails": sheet.block(258, ATTIC + 20, 84, 4, WALNUT).block(255, ATTIC + 2, 5, 25, WALNUT, 1)}


def dimmed(shape: Shape) -> dict[str, Sheet]:
    return {
        "daylight=dawn|dusk": Sheet().fill(shape, rgb(0x6B2D5C, 0.22)),
        "daylight=night": Sheet().fill(shape, faint(NIGHT, 0.49)),
    }


def garden_darkness(_: int) -> Layers:
    """It lies behind whoever is on the doorstep, or the fence would stripe them."""
    return dimmed(only(HOUSE.shape, lambda x, y: x >= RIGHT))


def darkness(_: int) -> Layers:
    """After sunset the outside dims, and so does each room that he is not in or leaving."""
    inside = interior()
    layers = {**dimmed(only(HOUSE.shape - inside, lambda x, y: x < RIGHT)), "daylight=dusk": Sheet()}
    for room in ROOMS:
        shape = room.shape | (box(room.right, room.floor + BOARDS, 4, 67) & inside)
        lamplight = Sheet().fill(shape, rgb(0xFF8A2A, 0.1))
        for radius, opacity in ((20, 0.14), (13, 0.22), (7, 0.32)):
            halo = only(oval(room.lamp + 0.5, room.floor + 69, radius) & shape, lambda x, y: y < room.floor + 68)
            lamplight.erase(halo).fill(halo, faint(LEMON, opacity))
        layers["daylight=dusk"].paste(lamplight)
        layers[f"daylight=night/room={room.name}"] = lamplight
        is_passage = room.left == HALL.left
        terms = "passing=null" if is_passage else f"passing!={room.name}"
        layers[f"daylight=night/room!={room.name}/{terms}"] = Sheet().fill(shape, faint(NIGHT, 0.45))
    return layers


FITTINGS = (
    Fitting("Building", 0, lambda _: {"house": HOUSE}, z=-2),
    Fitting("Banisters", 0, banisters, z=-0.03),
    Fitting("GardenDarkness", 0, garden_darkness, z=-1.5),
    Fitting("Darkness", 0, darkness, z=2),
)
