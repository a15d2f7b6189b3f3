"""Writes sheets as PNG and Aseprite files."""
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pixels import Pixel, Sheet, bounds

Layers = Mapping[str, Sheet]
"""From back to front. "a/b" is the layer b in the group a."""


@dataclass(frozen=True)
class Frame:
    layers: Layers
    milliseconds: int = 100


def rows_of(sheet: Sheet, area: tuple[int, int, int, int]) -> list[bytes]:
    left, bottom, width, height = area
    return [
        bytes(part for x in range(left, left + width) for part in sheet.pixels.get((x, y), (0, 0, 0, 0)))
        for y in reversed(range(bottom, bottom + height))
    ]


def write_png(path: Path, sheet: Sheet, area: tuple[int, int, int, int] | None = None) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    area = area or bounds(sheet.pixels)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows_of(sheet, area)), 9)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", area[2], area[3], 8, 6, 0, 0, 0))
        + chunk(b"IDAT" + pixels)
        + chunk(b"IEND")
    )


def ase_text(text: str) -> bytes:
    return struct.pack("<H", len(text)) + text.encode()


def ase_chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def layer_chunks(names: Sequence[str]) -> tuple[list[bytes], dict[str, int]]:
    chunks: list[bytes] = []
    indices = {}
    for name in names:
        steps = name.split("/")
        for depth, step in enumerate(steps):
            is_group = depth < len(steps) - 1
            chunks.append(ase_chunk(0x2004, struct.pack("<HHH4xHB3x", 3, is_group, depth, 0, 255) + ase_text(step)))
        indices[name] = len(chunks) - 1
    return chunks, indices


def tags_chunk(tags: Mapping[str, Sequence[Frame]]) -> bytes:
    body, first = struct.pack("<H8x", len(tags)), 0
    for name, frames in tags.items():
        body += struct.pack("<HH13x", first, first + len(frames) - 1) + ase_text(name)
        first += len(frames)
    return ase_chunk(0x2018, body)


def write_sprite(
    path: Path,
    tags: Mapping[str, Sequence[Frame]],
    feet: Pixel,
    order: Sequence[str] = (),
    canvas: tuple[int, int, int, int] | None = None,
) -> None:
    """Layers that `order` does not list come in front, as they are met."""
    frames = [frame for tagged in tags.values() for frame in tagged]
    names = list(dict.fromkeys([*order, *(name for frame in frames for name in frame.layers)]))
    left, bottom, width, height = canvas or bounds(
        {pixel for frame in frames for sheet in frame.layers.values() for pixel in sheet.pixels}
    )
    top = bottom + height
    chunks, indices = layer_chunks(names)
    pivot = struct.pack("<IiiIIii", 0, 0, 0, width, height, feet[0] - left, top - feet[1])
    chunks += [tags_chunk(tags), ase_chunk(0x2022, struct.pack("<III", 1, 2, 0) + ase_text("feet") + pivot)]
    body = b""
    first_seen: dict[bytes, int] = {}
    for number, frame in enumerate(frames):
        for name, sheet in frame.layers.items():
            if not sheet.pixels:
                continue
            area = x, y, across, up = bounds(sheet.pixels)
            place = struct.pack("<HhhB", indices[name], x - left, top - y - up, 255)
            cel = struct.pack("<H7xHH", 2, across, up) + zlib.compress(b"".join(rows_of(sheet, area)), 9)
            source = first_seen.setdefault(place + cel, number)
            chunks.append(ase_chunk(0x2005, place + (cel if source == number else struct.pack("<H7xH", 1, source))))
        joined = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(joined) + 16, 0xF1FA, len(chunks), frame.milliseconds, len(chunks)) + joined
        chunks = []
    header = struct.pack("<IHHHHHIH", len(body) + 128, 0xA5E0, len(frames), width, height, 32, 1, 100)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(header.ljust(128, b"\0") + body)
