"""The kitchen, the hall and the parlour."""
import math

from files import Layers
from furniture import books, chair, jar, picture, plant, rug, shelf, table, window
from palette import (BLUE, BRICK, BRIGHTS, CREAM, GOLD, INK, IRON, LEAF, LEMON, MINT, MOSS, OAK, ORANGE, PINE, PINK,
                     PLUM, RED, SLATE, STEEL, TEAL, WALNUT, WATER, WHITE)
from pixels import Shape, Sheet, box, capsule, edge, faint, light, line, noise, only, oval, polygon, shade, stack
from plan import GROUND, Fitting, Furnished
from things import PARCELS, bone, kibble, plate, receiver, steam


def kitchen(flat: Sheet, sheet: Sheet) -> Shape:
    tiles = box(54, 22, 80, 14)
    flat.fill(tiles, WHITE).fill(only(tiles, lambda x, y: (x // 4 + (y - 2) // 4) % 2 == 0), MINT)
    panes = window(flat, 96, 43, 28, 25, RED)
    sheet.block(56, 2, 28, 21, CREAM, 1).block(59, 5, 22, 12, SLATE, 1).fill(box(62, 7, 16, 6), IRON)
    sheet.fill(box(61, 15, 18, 1), STEEL).block(55, 21, 30, 3, IRON).fill({(x, 19) for x in range(60, 82, 4)}, RED)
    sheet.block(66, 62, 9, 20, STEEL).solid(polygon((57, 55), (84, 55), (78, 63), (63, 63)), STEEL)
    sheet.fill(box(57, 50, 27, 1), WALNUT)
    for x, size in ((62, 3.4), (71, 2.6), (79, 2)):
        sheet.fill(box(x, 45, 1, 5), edge(ORANGE)).solid(oval(x + 0.5, 45 - size, size), ORANGE)
    sheet.block(84, 2, 49, 20, TEAL).block(84, 21, 50, 3, PINE).block(98, 13, 23, 11, WHITE, 1)
    sheet.panel(86, 5, 11, 14, TEAL).panel(122, 5, 9, 14, TEAL).panel(99, 5, 21, 7, TEAL).fill(
        {(95, 15), (123, 15)}, GOLD
    )
    sheet.solid(line((111, 24), (111, 31), (109, 33), (106, 31)), STEEL)
    sheet.block(136, 2, 16, 25, WHITE, 1).block(139, 15, 10, 9, STEEL).fill(box(143, 21, 2, 3), BLUE)
    chair(sheet, 166, RED)
    table(sheet, 175, 40)
    cloth = box(175, 18, 40, 5)
    sheet.solid(cloth, WHITE).fill(only(cloth, lambda x, y: (x // 2 + y // 2) % 2 == 0), PINK)
    shelf(sheet, 158, 54, 24)
    for i, colour in enumerate((RED, GOLD, LEAF)):
        jar(sheet, 160 + i * 7, 55, colour, 8 + i % 2 * 2)
    sheet.block(202, 42, 16, 20, WHITE).fill(box(203, 56, 14, 5), RED)
    sheet.fill(only(box(204, 44, 12, 10), lambda x, y: x % 3 != 2 and y % 3 == 0), SLATE)
    return panes


def hall(flat: Sheet, sheet: Sheet) -> None:
    picture(sheet, 236, 42, 16, 20, BLUE, WALNUT)
    picture(sheet, 258, 52, 14, 12, PLUM)
    sheet.block(324, 2, 16, 10, WALNUT).block(326, 10, 12, 34, WALNUT).block(323, 42, 18, 20, WALNUT, 4)
    sheet.fill(box(329, 15, 6, 25), edge(WALNUT)).solid(oval(332, 52, 5.6), CREAM)
    sheet.solid(oval(301, 9, 18, 7) & box(280, 3, 44, 20), shade(PINE)).solid(box(285, 2, 32, 4, 2), BLUE)
    sheet.block(268, 2, 5, 9, LEAF).block(268, 2, 9, 4, LEAF, 1).block(262, 2, 5, 9, LEAF).block(262, 2, 8, 4, LEAF, 1)


def parlour(flat: Sheet, sheet: Sheet) -> Shape:
    rug(flat, 404, 116, RED)
    panes = window(flat, 527, 32, 26, 34, GOLD)
    sheet.block(349, 2, 38, 68, WALNUT).block(348, 68, 40, 4, WALNUT)
    for y in (6, 19, 32, 45, 57):
        sheet.fill(box(352, y, 32, 11), edge(WALNUT))
        books(sheet, 352, y, 14 if y in (32, 45) else 32)
    sheet.block(398, 3, 4, 18, WALNUT).block(393, 2, 14, 3, WALNUT).block(390, 19, 20, 3, WALNUT)
    picture(sheet, 392, 44, 16, 20, ORANGE)
    sheet.block(417, 2, 4, 6, WALNUT).block(443, 2, 4, 6, WALNUT).block(417, 12, 30, 34, MOSS, 8)
    sheet.fill({(x, y) for x in (425, 432, 439) for y in (29, 37)}, edge(MOSS))
    sheet.block(416, 5, 32, 8, MOSS, 1).block(420, 11, 24, 7, light(MOSS, 0.15), 2)
    sheet.block(412, 6, 10, 18, MOSS, 4).block(442, 6, 10, 18, MOSS, 4)
    breast = box(461, 6, 50, 75)
    flat.fill(breast, BRICK).fill(
        only(breast, lambda x, y: noise((x + y // 4 % 2 * 4) // 8, y // 4) > 0.7), light(BRICK, 0.14)
    )
    flat.fill(only(breast, lambda x, y: y % 4 == 0 or (x + y // 4 % 2 * 4) % 8 == 0), shade(BRICK))
    flat.fill(box(511, 6, 2, 75), faint(INK, 0.25))
    sheet.block(463, 2, 46, 36, CREAM).fill(box(471, -6, 30, 37, 8) & box(471, 3, 30, 30), INK)
    sheet.block(459, 36, 54, 5, WALNUT).block(460, 1, 52, 4, SLATE).panel(465, 8, 4, 25, CREAM).panel(
        503, 8, 4, 25, CREAM
    )
    sheet.solid(capsule((477, 7), (495, 7), 2), WALNUT).solid(capsule((480, 11), (492, 9), 1.8), OAK)
    picture(sheet, 472, 50, 28, 21, MOSS)
    sheet.block(464, 40, 4, 9, WHITE).block(502, 40, 7, 8, BLUE, 2).fill({(504, 50), (506, 51), (507, 49)}, PINK)
    flat.block(560, -2, 22, 5, PINE)
    return panes


def ground_floor() -> Furnished:
    flat, standing = Sheet(), Sheet()
    panes = kitchen(flat, standing) | parlour(flat, standing)
    hall(flat, standing)
    return Furnished(GROUND, flat, standing, panes)


def cupboard(_: int) -> Layers:
    sheet = Sheet().block(23, 2, 31, 64, TEAL).block(22, 64, 33, 4, TEAL)
    sheet.panel(26, 5, 12, 16, TEAL).panel(39, 5, 12, 16, TEAL).fill({(36, 15), (40, 15)}, GOLD)
    layers = {"case": sheet}
    for row, y in enumerate((24, 37, 50)):
        sheet.fill(box(26, y, 25, 12), edge(TEAL))
        for column in range(4):
            tin = layers[f"food>{row * 4 + column}"] = Sheet()
            jar(tin, 26 + column * 6, y, BRIGHTS[(row * 4 + column) * 2 % 7], 7 + (row + column) % 3)
    return layers


def tank(_: int) -> Layers:
    inside = box(137, 28, 14, 21, 3)
    layers = {"glass": Sheet().block(136, 27, 16, 23, light(MINT, 0.6), 4)}
    layers |= {
        f"water>{level}": Sheet().fill(inside & box(137, 28, 14, 2 + level * 3 // 2), WATER) for level in range(12)
    }
    return {**layers, "shine": Sheet().fill(box(139, 33, 1, 12), WHITE)}


def stove(step: int) -> Layers:
    flames = Sheet().fill({(x, 24 + (x + step) % 2) for x in range(64, 75)}, WATER)
    kettle = Sheet().solid(capsule((126, 27), (123, 30), 0.8), RED).solid(box(125, 25, 8, 6, 2), RED)
    pile = stack(*[plate(0).at(91, 23 + i * 2) for i in range(3)])
    return {
        "doing!=Tea": kettle.fill(line((126, 32), (127, 34), (130, 34), (131, 32)), INK),
        "dirtyPlates>0": pile,
        "doing=Cook": stack(flames, steam(step * 3).at(61, 29)),
    }


def sack(_: int) -> Layers:
    return {"dogFood>0": kibble().at(197, 2)}


def bowl(_: int) -> Layers:
    dish = Sheet().solid(polygon((216, 1), (228, 1), (226, 6), (218, 6)), RED).paste(bone(), 219, 2)
    return {"bowlFull=true": Sheet().solid(oval(222, 6, 4, 2.4), OAK), "dish": dish}


def clock(step: int) -> Layers:
    swing = 331.5 + (-1, 0, 1, 0)[step]
    layers = {"pendulum": Sheet().fill(line((331, 38), (swing - 0.5, 22)), GOLD).fill(oval(swing + 0.5, 20, 2), GOLD)}
    for hour in range(12):
        angle = hour * math.pi / 6
        tip = 331.5 + 3.4 * math.sin(angle), 51.5 + 3.4 * math.cos(angle)
        layers[f"dial={hour}"] = Sheet().fill(line((331.5, 51.5), tip), INK).fill({(332, 52)}, RED)
    return layers


def bookcase(_: int) -> Layers:
    return {f"books>{i}": Sheet().block(366 + i % 4 * 4, 32 + i // 4 * 13, 5, 10, BRIGHTS[i]) for i in range(8)}


def telephone(step: int) -> Layers:
    base = Sheet().solid(polygon((395, 22), (405, 22), (403, 28), (397, 28)), RED).fill(oval(400, 25, 2), CREAM)
    handset = receiver().turned().turned().turned()
    rings = line((390, 32), (388, 35)) | line((409, 32), (411, 35)) | line((400, 37), (400, 40))
    return {
        "base": base,
        "phone=quiet": handset.at(400, 29),
        "phone=ringing": handset.at(400 - step, 30 + step * 2).fill(rings if step else set(), WHITE),
    }


def fire(step: int) -> Layers:
    flames = Sheet()
    for colour, scale in ((RED, 1.0), (ORANGE, 0.78), (GOLD, 0.52), (LEMON, 0.28)):
        for x in range(476, 496):
            wave = math.sin(x * 0.9 + step * math.pi / 3) + math.sin(x * 0.4 - step * math.pi * 2 / 3)
            tall = (17 - abs(x - 485.5) * 1.3 + wave * 2.6) * scale
            flames.fill(box(x, 9, 1, max(0, round(tall))), colour)
    flames.fill({(480 + step * 5 % 13, 22 + step)}, GOLD).solid(capsule((477, 7), (495, 7), 2), WALNUT)
    glow = Sheet()
    for size in (44, 33, 23):
        glow.fill(
            only(oval(486, 12, size + step % 2, size * 0.8), lambda x, y: y > -3), faint(ORANGE, 0.26 - size / 250)
        )
    lit = Sheet().fill(box(471, -6, 30, 37, 8) & box(471, 5, 30, 30), shade(RED, 0.6))
    return {"fireLit=true": stack(glow, lit, flames)}


def fern(_: int) -> Layers:
    flowers = Sheet()
    for x, y in ((533, 21), (540, 26), (546, 20)):
        flowers.solid(oval(x, y, 2), PINK).fill({(x, y)}, LEMON)
    return {"leaves": plant(Sheet(), 540, 2, 15, BLUE), "inBloom=true": flowers}


def front_door(_: int) -> Layers:
    shut = Sheet().block(584, -2, 6, 68, RED).fill(box(582, 28, 2, 3) | box(590, 28, 2, 3), GOLD)
    wide = Sheet().block(560, 1, 26, 65, RED).panel(564, 6, 18, 20, RED).block(565, 38, 16, 22, WATER, 5)
    return {"doorOpen=false": shut, "doorOpen=true": wide.fill(box(562, 29, 3, 3), GOLD)}


def doorstep(_: int) -> Layers:
    return {f"onStep={name}": thing.at(604, 0) for name, thing in PARCELS.items()}


FITTINGS = (
    Fitting("Cupboard", GROUND, cupboard),
    Fitting("Tank", GROUND, tank),
    Fitting("Stove", GROUND, stove, 2),
    Fitting("Bowl", GROUND, bowl, z=0.3),
    Fitting("Clock", GROUND, clock, 4, 500),
    Fitting("Bookcase", GROUND, bookcase),
    Fitting("Telephone", GROUND, telephone, 2, 100),
    Fitting("Fireplace", GROUND, fire, 6),
    Fitting("Fern", GROUND, fern),
    Fitting("Sack", GROUND, sack),
    Fitting("FrontDoor", GROUND, front_door, z=-0.9),
    Fitting("Parcel", GROUND, doorstep),
)
