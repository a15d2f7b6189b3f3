"""Draws shapes given in metres as SVG, through the camera of a Troupe view, and keeps a depth picture in step."""
import math
from collections.abc import Sequence
from pathlib import Path

Point = tuple[float, float, float]

WIDTH, HEIGHT = 1920, 1080
INK = "#3b2a45"


class Easel:
    """The camera looks along -z, tipped towards `look_at`. Later shapes cover earlier ones."""

    def __init__(self, eye: Point, look_at: Point, fov: float) -> None:
        self.eye = eye
        self.pitch = math.atan2(look_at[1] - eye[1], eye[2] - look_at[2])
        self.focal = HEIGHT / 2 / math.tan(math.radians(fov / 2))
        self.horizon = HEIGHT / 2 + self.focal * math.tan(self.pitch)
        self.colours: list[str] = []
        self.depths: list[str] = []
        self.gradients: dict[str, str] = {}
        # While this is set, shapes also go into the depth picture, as if they stood at this z.
        self.hides_at: float | None = None

    def project(self, point: Point) -> tuple[float, float, float]:
        """The pixel, and the distance along the line of sight."""
        right, up, ahead = point[0] - self.eye[0], point[1] - self.eye[1], self.eye[2] - point[2]
        depth = ahead * math.cos(self.pitch) + up * math.sin(self.pitch)
        rise = up * math.cos(self.pitch) - ahead * math.sin(self.pitch)
        return WIDTH / 2 + right * self.focal / depth, HEIGHT / 2 - rise * self.focal / depth, depth

    def gradient(self, *stops: str, kind: str = 'linearGradient x2="0" y2="1"') -> str:
        """Evenly spaced colours, from the top down. A fourth pair of digits is a colour's opacity."""
        body = "".join(f'<stop offset="{i / (len(stops) - 1):.2f}" stop-color="{stop[:7]}" '
                       f'stop-opacity="{int(stop[7:] or "ff", 16) / 255:.2f}"/>' for i, stop in enumerate(stops))
        name = self.gradients.setdefault(f'<{kind} id="NAME">{body}</{kind.split()[0]}>', f"g{len(self.gradients)}")
        return f"url(#{name})"

    def across(self, *stops: str) -> str:
        return self.gradient(*stops, kind="linearGradient")

    def raw(self, markup: str) -> None:
        self.colours.append(markup)

    def shape(self, points: Sequence[Point], fill: str, stroke: str = INK, width: float = 0.014,
              opacity: float = 1) -> None:
        seen = [self.project(point) for point in points]
        outline = "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in seen) + ("" if fill == "none" else "Z")
        pixels = width * self.focal * len(seen) / sum(depth for _, _, depth in seen)
        pen = "" if stroke == "none" else f' stroke-width="{pixels:.1f}"'
        faded = "" if opacity == 1 else f' {"stroke" if fill == "none" else "fill"}-opacity="{opacity}"'
        self.colours.append(f'<path d="{outline}" fill="{fill}" stroke="{stroke}"{pen}{faded}/>')
        if self.hides_at is None or opacity < 1:
            return
        height = sum(point[1] for point in points) / len(points)
        grey = f"#{round(self.project((0, height, self.hides_at))[2] * 10) * 0x010101:06x}"
        self.depths.append(f'<path d="{outline}" fill="{fill if fill == "none" else grey}" '
                           f'stroke="{stroke if stroke == "none" else grey}"{pen}/>')

    def line(self, points: Sequence[Point], colour: str, width: float, opacity: float = 1) -> None:
        self.shape(points, "none", colour, width, opacity)

    def tubes(self, lines: Sequence[Sequence[Point]], colour: str, width: float) -> None:
        """Lines that share one outline."""
        for ink, extra in ((INK, 0.024), (colour, 0)):
            for points in lines:
                self.line(points, ink, width + extra)

    def panel(self, left: float, low: float, right: float, high: float, z: float, fill: str, stroke: str = INK,
              opacity: float = 1) -> None:
        self.shape([(left, low, z), (right, low, z), (right, high, z), (left, high, z)], fill, stroke, opacity=opacity)

    def slab(self, left: float, back: float, right: float, front: float, y: float, fill: str, stroke: str = INK,
             opacity: float = 1) -> None:
        self.shape([(left, y, back), (right, y, back), (right, y, front), (left, y, front)], fill, stroke,
                   opacity=opacity)

    def disc(self, centre: Point, radius: float, fill: str, stroke: str = INK, opacity: float = 1) -> None:
        self.shape(arc(centre, radius), fill, stroke, opacity=opacity)

    def glow(self, centre: Point, radius: float, colour: str, strength: float, level: bool = False) -> None:
        fill = self.gradient(colour, colour + "60", colour + "18", colour + "00", kind="radialGradient")
        self.shape((ring if level else arc)(centre, radius), fill, "none", opacity=strength)

    def near_half(self, centre: Point, radius: float) -> list[Point]:
        """The half of a level circle that the camera sees, from right to left."""
        turn = math.degrees(math.atan2(centre[0] - self.eye[0], self.eye[2] - centre[2]))
        return ring(centre, radius, turn, turn + 180)

    def drum(self, base: Point, radius: float, height: float, side: str, top: str | None = None) -> None:
        lid = (base[0], base[1] + height, base[2])
        self.shape(self.near_half(base, radius) + self.near_half(lid, radius)[::-1], side)
        if top:
            self.shape(ring(lid, radius), top)

    def save(self, path: Path, depth_path: Path | None = None) -> None:
        head = (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
                'stroke-linejoin="round" stroke-linecap="round"')
        gradients = [markup.replace("NAME", name) for markup, name in self.gradients.items()]
        path.write_text("\n".join([head + ">", *gradients, *self.colours, "</svg>\n"]))
        if depth_path:
            depth_path.write_text("\n".join([head + ' shape-rendering="crispEdges">', *self.depths, "</svg>\n"]))


def angles(radius: float, first: float, last: float) -> list[float]:
    steps = max(4, round(abs(last - first) / 360 * min(56, 10 + 70 * radius)))
    return [math.radians(first + (last - first) * i / steps) for i in range(steps + 1)]


def arc(centre: Point, radius: float, first: float = 0, last: float = 360) -> list[Point]:
    """Part of an upright circle, in degrees anticlockwise from the right."""
    x, y, z = centre
    return [(x + radius * math.cos(a), y + radius * math.sin(a), z) for a in angles(radius, first, last)]


def ring(centre: Point, radius: float, first: float = 0, last: float = 360) -> list[Point]:
    """Part of a level circle, in degrees from the right towards +z."""
    x, y, z = centre
    return [(x + radius * math.cos(a), y, z + radius * math.sin(a)) for a in angles(radius, first, last)]


def between(a: Point, b: Point, share: float, sag: float = 0) -> Point:
    drop = 4 * sag * share * (1 - share)
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share - drop, a[2] + (b[2] - a[2]) * share
