"""A head from three sides, and the faces that go on it. The origin is under the chin."""
from dataclasses import dataclass

from palette import HAIR, INK, PINK, RED, SKIN, WATER, WHITE
from pixels import Colour, Sheet, edge, faint, light, shade

SKULLS = {
    "side": """
        ..........oo..oo......
        .......oooHHooHho.....
        .....ooHHHhhHHHHooo...
        ....oHHHhhhhhHHHHHHo..
        ...oHHhhhHHHHHHHhhHHo.
        ..oHHHhHHHHHHdHHHHdHHo
        ..oHHHHHHHdddsddHdsddo
        .oHHHHHHHdsSSSSsdsSSk.
        .oHHHHHHHdSSSSSSSSSSk.
        .odHHHHHHdSSSSSSSSSSk.
        .odHHHHHdsSSSSSSSSSSk.
        .oddHkkHdSSSSSSSSSSSk.
        .oddkSSkdSSSSSSSSSSSk.
        ..odkSsSsSSSSSSSSSSSSk
        ..odkSsSSSSSSSSSsSSSSk
        ...odkSSSSSSSSSSSSSSk.
        ....ookssSSSSSSSSSSSk.
        ......ksSSSSSSSSSSSSk.
        .......ksSSSSSSSSSSk..
        ........kssSSSSSSsk...
        .........kkkkkkkkk....""",
    "front": """
        .........oo..oo.......
        ......oooHHooHho......
        ....ooHHHhhHHHHooo....
        ...oHHHhhhhhHHHHHHo...
        ..oHHhhhHHHHHHHhhHHo..
        .oHHHhHHdHHHHHdHHHHHo.
        .oHHHdddsddHHdsddHHHo.
        .oHHdsSSSSsddsSSSsdHo.
        .odHdSSSSSSSSSSSSSddo.
        .odHsSSSSSSSSSSSSSsdo.
        .oddSSSSSSSSSSSSSSddo.
        .kddSSSSSSSSSSSSSSddk.
        kSkdSSSSSSSSSSSSSSdkSk
        kSsSSSSSSSSSSSSSSSSsSk
        kSsSSSSSSSssSSSSSSSsSk
        .kksSSSSSSSSSSSSSSskk.
        ...kSSSSSSSSSSSSSSk...
        ...ksSSSSSSSSSSSSsk...
        ....ksSSSSSSSSSSsk....
        .....kssSSSSSSssk.....
        ......kkkkkkkkkk......""",
    "back": """
        .......oo..oo.........
        ......ohHooHHooo......
        ....oooHHHHhhHHHoo....
        ...oHHHHhhhhhhHHHHo...
        ..oHHhhhhHHHHHhhHHHo..
        .oHHHhHHHHdHHHHHhHHHo.
        .oHHHHHHHdHHHHHHHHHHo.
        .oHHHHHHHHddHHHHHHHHo.
        .odHHHHHHHHHHHHHHHHdo.
        .odHHHHHHHHHHHHHHHHdo.
        .odHHHdHHHHHHHHdHHHdo.
        .kddHHdHHHHHHHHdHHddk.
        kSkdHHHHHHdHHHHHHHdkSk
        kSsddHHHHHdHHHHHHddsSk
        kSsdddHdHHHHHHdHdddsSk
        .kkoddddHdHHdHddddokk.
        ...oddddddddddddddo...
        ....oddddddddddddo....
        .....oosdsddsdsoo.....
        .......kssssssk.......
        ........kkkkkk........""",
}

# Each is the left one of a pair, four pixels wide.
EYES = {
    "open": ".we. .ee. .ee.",
    "shut": ".... e..e .ee.",
    "glad": ".ee. e..e ....",
    "down": ".... .ee. .ee.",
    "wide": ".ww. wwew wwew .ww.",
    "wet": ".... .we. .ee.",
    "tight": "ee.. ..ee ee..",
}
MOUTHS = {
    "smile": "m....m .mmmm. ......",
    "grin": "mmmmmm mwwwwm .mttm. ..mm..",
    "frown": "...... .mmmm. m....m",
    "flat": "...... .mmmm. ......",
    "open": ".mmmm. .mmmm. .mttm. ..mm..",
    "round": "..mm.. .mttm. ..mm..",
    "small": "...... ..mm.. ......",
    "teeth": ".mmmm. mwwwwm .mmmm.",
}


@dataclass(frozen=True)
class Face:
    eyes: str
    mouth: str
    sad: bool = False


MOODS = {"happy": Face("open", "grin"), "content": Face("open", "smile"), "sad": Face("wet", "frown", sad=True)}


def skull(view: str, hair: Colour = HAIR, skin: Colour = SKIN) -> Sheet:
    key = {
        "o": edge(hair),
        "H": hair,
        "h": light(hair, 0.22),
        "d": shade(hair, 0.34),
        "k": edge(skin),
        "S": skin,
        "s": shade(skin, 0.16),
    }
    return Sheet().stamp(SKULLS[view].split(), -11, 0, key)


def features(view: str, face: Face) -> Sheet:
    sheet = Sheet()
    if view == "back":
        return sheet
    key = {"e": INK, "w": WHITE, "m": edge(RED), "t": PINK, "b": shade(HAIR, 0.34)}
    left, right, mouth_at = (0, 5, 2) if view == "side" else (-6, 2, -3)
    eye, mouth = EYES[face.eyes].split(), MOUTHS[face.mouth].split()
    sheet.stamp(eye, left, 8, key)
    sheet.stamp([row[::-1] for row in eye] if face.eyes == "tight" else eye, right, 8, key)
    for cheek in (left - 1, right + 3):
        sheet.fill({(cheek, 6), (cheek + 1, 6)} - {(10, 6)}, faint(RED, 0.12 if face.sad else 0.3))
    if face.sad:
        sheet.stamp(["..bb", "bb.."], left - 1, 11, key).stamp(["bb..", "..bb"], right + (view != "side"), 11, key)
    if face.eyes == "wet":
        sheet.fill({(left + 1, 7), (left + 1, 6)}, WATER)
    return sheet.stamp(mouth, mouth_at, 5 - len(mouth) + (len(mouth) > 3), key)
