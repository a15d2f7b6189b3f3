"""Shapes, colours and sheets of pixels. x runs to the right and y runs up."""
from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

Pixel = tuple[int, int]
Point = tuple[float, float]
Shape = set[Pixel]
Colour = tuple[int, int, int, int]


def rgb(value: int, opacity: float = 1) -> Colour:
    return value >> 16, value >> 8 & 255, value & 255, round(255 * opacity)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(a[i] + (b[i] - a[i]) * share) for i in range(3))
    return red, green, blue, a[3]


def faint(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * opacity)


# Light leans to yellow and shadow to violet, which ties all the colours together.
def light(colour: Colour, share: float = 0.3) -> Colour:
    return mix(colour, rgb(0xFFF3CE), share)


def shade(colour: Colour, share: float = 0.24) -> Colour:
    return mix(colour, rgb(0x4A2450), share)


def edge(colour: Colour) -> Colour:
    return mix(colour, rgb(0x2A1428), 0.66)


def snap(value: float) -> int:
    return math.floor(value + 0.5)


def where(left: float, bottom: float, right: float, top: float, holds: Callable[[float, float], bool]) -> Shape:
    return {
        (x, y)
        for x in range(math.floor(left), math.ceil(right) + 1)
        for y in range(math.floor(bottom), math.ceil(top) + 1)
        if holds(x + 0.5, y + 0.5)
    }


def box(x: int, y: int, width: int, height: int, radius: float = 0) -> Shape:
    def outside(at: int, size: int) -> float:
        return max(0.0, radius - at - 0.5, at + 0.5 - size + radius)

    return {
        (x + i, y + j)
        for i in range(width)
        for j in range(height)
        if math.hypot(outside(i, width), outside(j, height)) <= radius
    }


def oval(x: float, y: float, across: float, up: float = 0) -> Shape:
    tall = up or across
    return where(
        x - across, y - tall, x + across, y + tall, lambda i, j: ((i - x) / across) ** 2 + ((j - y) / tall) ** 2 <= 1
    )


def capsule(a: Point, b: Point, radius: float) -> Shape:
    dx, dy = b[0] - a[0], b[1] - a[1]

    def holds(x: float, y: float) -> bool:
        along = max(0.0, min(1.0, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy or 1)))
        return math.hypot(x - a[0] - dx * along, y - a[1] - dy * along) <= radius

    return where(
        min(a[0], b[0]) - radius, min(a[1], b[1]) - radius, max(a[0], b[0]) + radius, max(a[1], b[1]) + radius, holds
    )


def line(*points: Point) -> Shape:
    shape: Shape = set()
    for (x0, y0), (x1, y1) in zip(points, points[1:]):
        steps = max(1, snap(max(abs(x1 - x0), abs(y1 - y0))))
        shape |= {(snap(x0 + (x1 - x0) * i / steps), snap(y0 + (y1 - y0) * i / steps)) for i in range(steps + 1)}
    return shape


def polygon(*points: Point) -> Shape:
    sides = list(zip(points, points[1:] + points[:1]))

    def holds(x: float, y: float) -> bool:
        return (
            sum((y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in sides) % 2
            == 1
        )

    xs, ys = zip(*points)
    return where(min(xs), min(ys), max(xs), max(ys), holds)


def moved(shape: Iterable[Pixel], dx: int, dy: int) -> Shape:
    return {(x + dx, y + dy) for x, y in shape}


def grown(shape: Shape) -> Shape:
    return shape | moved(shape, 1, 0) | moved(shape, -1, 0) | moved(shape, 0, 1) | moved(shape, 0, -1)


def shrunk(shape: Shape) -> Shape:
    return shape & moved(shape, 1, 0) & moved(shape, -1, 0) & moved(shape, 0, 1) & moved(shape, 0, -1)


def only(shape: Iterable[Pixel], holds: Callable[[int, int], bool]) -> Shape:
    return {pixel for pixel in shape if holds(*pixel)}


def noise(x: int, y: int = 0) -> float:
    """From 0 to 1, and the same on every run."""
    mixed = (x * 374761393 + y * 668265263 + 1013904223) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) % 1000 / 1000


def banded(value: float, x: int, y: int) -> int:
    """Rounds down, with a chequered fringe between one band and the next."""
    return math.floor(value + (0.12 if (x + y) % 2 else -0.12))


class Sheet:
    """A picture with no edges. Each method that draws returns the sheet."""

    def __init__(self, pixels: Mapping[Pixel, Colour] | None = None) -> None:
        self.pixels = dict(pixels or {})

    @property
    def shape(self) -> Shape:
        return set(self.pixels)

    def put(self, pixel: Pixel, colour: Colour) -> None:
        under = self.pixels.get(pixel)
        self.pixels[pixel] = colour if under is None or colour[3] == 255 else mix(under, colour, colour[3] / 255)

    def fill(self, shape: Iterable[Pixel], colour: Colour) -> Sheet:
        for pixel in shape:
            self.put(pixel, colour)
        return self

    def erase(self, shape: Iterable[Pixel]) -> Sheet:
        for pixel in shape:
            self.pixels.pop(pixel, None)
        return self

    def soft(self, shape: Shape, colour: Colour) -> Sheet:
        """Lit from above, with no outline."""
        self.fill(shape, colour)
        self.fill(shape - moved(shape, -1, 1), shade(colour))
        return self.fill((shape - moved(shape, 0, -1)) & moved(shape, 0, 1), light(colour))

    def solid(self, shape: Shape, colour: Colour) -> Sheet:
        """The same, outlined just outside the shape."""
        return self.fill(grown(shape), edge(colour)).soft(shape, colour)

    def block(self, x: int, y: int, width: int, height: int, colour: Colour, radius: float = 0) -> Sheet:
        """A box whose size includes its outline."""
        whole = box(x, y, width, height, radius)
        return self.fill(whole, edge(colour)).soft(shrunk(whole), colour)

    def panel(self, x: int, y: int, width: int, height: int, colour: Colour) -> Sheet:
        """A sunken panel, as in a door."""
        self.fill(box(x, y, width, height), shade(colour, 0.36)).fill(
            box(x + 1, y, width - 1, height - 1), light(colour)
        )
        return self.fill(box(x + 1, y + 1, width - 2, height - 2), shade(colour, 0.08))

    def stamp(self, rows: Sequence[str], x: int, y: int, key: Mapping[str, Colour]) -> Sheet:
        """`rows` run from the top, and (x, y) is the bottom left corner."""
        for j, row in enumerate(reversed(rows)):
            for i, letter in enumerate(row):
                if letter != ".":
                    self.put((x + i, y + j), key[letter])
        return self

    def paste(self, other: Sheet, dx: float = 0, dy: float = 0) -> Sheet:
        for (x, y), colour in other.pixels.items():
            self.put((x + snap(dx), y + snap(dy)), colour)
        return self

    def at(self, dx: float, dy: float) -> Sheet:
        return Sheet().paste(self, dx, dy)

    def mirrored(self) -> Sheet:
        return Sheet({(-1 - x, y): colour for (x, y), colour in self.pixels.items()})

    def turned(self) -> Sheet:
        """A quarter turn anticlockwise."""
        return Sheet({(-1 - y, x): colour for (x, y), colour in self.pixels.items()})

    def enlarged(self, times: int) -> Sheet:
        return Sheet(
            {
                (x * times + i, y * times + j): colour
                for (x, y), colour in self.pixels.items()
                for i in range(times)
                for j in range(times)
            }
        )


def stack(*sheets: Sheet) -> Sheet:
    result = Sheet()
    for sheet in sheets:
        result.paste(sheet)
    return result


def bounds(shape: Iterable[Pixel]) -> tuple[int, int, int, int]:
    """Left, bottom, width and height."""
    xs, ys = zip(*shape)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
