#!/usr/bin/env python3
"""Prints src/screenplay/plural_tables.inc from the CLDR plural rules in the installed ICU."""

import ctypes
import ctypes.util
import textwrap
from collections.abc import Iterator

LIBRARY = ctypes.util.find_library("icuuc") or "libicuuc.so"
ICU = ctypes.CDLL(LIBRARY)
VERSION = LIBRARY.rpartition(".")[2]


def call(name: str, *arguments: object) -> int:
    function = getattr(ICU, f"ures_{name}_{VERSION}")
    function.restype = ctypes.c_void_p
    return int(function(*arguments, ctypes.byref(ctypes.c_int(0))) or 0)


def members(bundle: int) -> Iterator[tuple[str, int]]:
    while member := call("getNextResource", ctypes.c_void_p(bundle), None):
        yield ctypes.string_at(call("getKey", ctypes.c_void_p(member))).decode(), member


def text(bundle: int) -> str:
    length = ctypes.c_int(0)
    units = call("getString", ctypes.c_void_p(bundle), ctypes.byref(length))
    return ctypes.string_at(units, 2 * length.value).decode("utf-16-le")


def literal(value: str) -> str:
    return "\n     ".join(f'"{line}"' for line in textwrap.wrap(value, 110, drop_whitespace=False))


def main() -> None:
    top = dict(members(call("openDirect", None, b"plurals")))
    sets = dict(members(top["rules"]))
    print(f"// Made by scripts/plural_tables.py from the Unicode CLDR data in ICU {VERSION}.")
    for table, key in (("cardinalRuleSets", "locales"), ("ordinalRuleSets", "locales_ordinals")):
        locales: dict[str, list[str]] = {}
        for locale, name in members(top[key]):
            locales.setdefault(text(name), []).append(locale.replace("_", "-"))
        print(f"constexpr PluralRuleSet {table}[] = {{")
        for set_name, speakers in locales.items():
            conditions = [(category, text(rule).split("@")[0].strip()) for category, rule in members(sets[set_name])]
            if rules := ";".join(f"{category}:{condition}" for category, condition in conditions if condition):
                print(f"    {{{literal(' ' + ' '.join(speakers) + ' ')},\n     {literal(rules)}}},")
        print("};")


if __name__ == "__main__":
    main()
