#!/usr/bin/env python3
"""Print src/base/unicode_tables.inc.

The runtime links no Unicode library, and line timings must not change with the host's, so the tables are fixed.
"""

import sys
import textwrap
import unicodedata
from typing import Callable

CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1)]


def table(kind: str, name: str, items: list[str]) -> None:
    body = textwrap.fill(", ".join(items), 120, initial_indent="    ", subsequent_indent="    ")
    print(f"constexpr {kind} {name}[] = {{\n{body}}};")


def edges(name: str, belongs: Callable[[str], bool]) -> None:
    found: list[str] = []
    for character in CHARACTERS:
        if belongs(character) != (len(found) % 2 == 1):
            found.append(hex(ord(character)))
    table("char32_t", name, found)


def case_runs(name: str, change: Callable[[str], str]) -> None:
    runs: list[list[int]] = []
    for code, character in enumerate(CHARACTERS):
        changed = change(character)
        if len(changed) != 1 or changed == character:
            continue
        shift = ord(changed) - code
        if runs:
            first, last, step, last_shift = runs[-1]
            if shift == last_shift and (code - last == step or (first == last and code - last == 2)):
                runs[-1] = [first, code, code - last, shift]
                continue
        runs.append([code, code, 1, shift])
    table("CaseRun", name, [f"{{{first:#x},{last:#x},{step},{shift}}}" for first, last, step, shift in runs])


def is_wide(character: str) -> bool:
    return unicodedata.category(character) != "Cn" and unicodedata.east_asian_width(character) in "WF"


print(f"// Made by scripts/unicode_tables.py from Unicode {unicodedata.unidata_version}.")
edges("letters", str.isidentifier)
edges("marksAndDigits", lambda c: not c.isidentifier() and (("a" + c).isidentifier() or c in "\u200c\u200d"))
edges("zeroWidth", lambda c: unicodedata.category(c) in ("Mn", "Me", "Cf"))
edges("wide", is_wide)
case_runs("upperRuns", str.upper)
case_runs("lowerRuns", str.lower)
