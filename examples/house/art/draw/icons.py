"""The pictures on the buttons and the playing cards."""
from palette import CREAM, GOLD, INK, LEAF, ORANGE, PINK, RED, TEAL, WATER, WHITE
from pixels import Sheet, box, capsule, line, oval, polygon
from things import book, glyph, receiver, sleeve

ICON_AREA = (-8, 0, 16, 16)
SUITS = {
    "hearts": (".###.###. ######### ######### ######### .#######. ..#####.. ...###... ....#.... .........", RED),
    "diamonds": ("....#.... ...###... ..#####.. .#######. ######### .#######. ..#####.. ...###... ....#....", RED),
    "spades": ("....#.... ...###... ..#####.. .#######. ######### ######### .##.#.##. ....#.... ...###...", INK),
    "clubs": ("...###... ..#####.. ..#####.. .#.###.#. ######### ######### .##.#.##. ....#.... ...###...", INK),
}


def button_icons() -> dict[str, Sheet]:
    apple = (
        Sheet().solid(oval(-2, 6.5, 4.6, 5.4) | oval(2, 6.5, 4.6, 5.4), RED).solid(capsule((1, 13), (4, 14), 1), LEAF)
    )
    bone = capsule((-4, 4), (4, 12), 1.8) | oval(-5, 5.5, 2) | oval(-2.5, 3, 2) | oval(2.5, 13, 2) | oval(5, 10.5, 2)
    alarm = (
        Sheet()
        .solid(oval(-4, 12.5, 2.2) | oval(4, 12.5, 2.2), GOLD)
        .solid(oval(0, 7, 6), RED)
        .fill(oval(0, 7, 4.4), WHITE)
    )
    phone = Sheet().solid(polygon((-6, 1), (6, 1), (4, 9), (-4, 9)), ORANGE).fill(oval(0, 5, 2.4), CREAM)
    return {
        "food": apple.fill(box(-4, 7, 1, 2), WHITE),
        "water": Sheet()
        .solid(oval(0, 6, 5) | polygon((-4.4, 8), (4.4, 8), (0, 15.5)), WATER)
        .fill(box(-3, 4, 1, 3), WHITE),
        "bone": Sheet().solid(bone, CREAM),
        "book": book(TEAL).at(0, 1),
        "record": sleeve().at(0, 1),
        "alarm": alarm.fill(line((0, 10), (0, 7), (2, 5)), INK),
        "phone": phone.paste(receiver().turned().turned().turned(), 0, 12),
        "pat": Sheet().solid(oval(-3, 10, 4) | oval(3, 10, 4) | polygon((-6.6, 8.5), (6.6, 8.5), (0, 1)), PINK),
    }


def suit_pictures() -> dict[str, Sheet]:
    return {name: glyph(rows, colour).enlarged(8) for name, (rows, colour) in SUITS.items()}
