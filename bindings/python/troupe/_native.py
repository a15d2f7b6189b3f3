"""troupe.h, through ctypes."""

import ctypes
import enum
import functools
import json
import os
import weakref
from ctypes import POINTER, byref, c_char_p, c_double, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class Status(enum.IntEnum):
    BAD_HANDLE = -1
    BAD_ARGUMENT = -2
    BAD_STORY = -3
    BAD_SAVE = -4
    BAD_TICKET = -5
    REFUSED = -6
    SCRIPT_ERROR = -7
    NO_MEMORY = -8
    UNSUPPORTED = -9


class TroupeError(Exception):
    """`status` is one of Status."""

    def __init__(self, message: str, status: int = Status.REFUSED) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Thing:
    """A character or other declared thing, as a value to give to the story."""

    name: str


def fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Value(ctypes.Structure):
    pass


Value._fields_ = fields(type=c_int32, number=c_double, text=c_void_p, length=c_size_t, items=POINTER(Value),
                        key=c_char_p)


class Source(ctypes.Structure):
    _fields_ = fields(name=c_char_p, text=c_char_p, length=c_size_t)


class WorldDef(ctypes.Structure):
    _fields_ = fields(size=c_uint32, flags=c_uint32, seed=c_uint64, locale=c_char_p, player_gender=c_char_p,
                      heap_bytes=c_uint64, fibers=c_uint32, call_depth=c_uint32)


class Event(ctypes.Structure):
    _fields_ = fields(size=c_uint32, kind=c_int32, time=c_int64, ticket=c_uint32, again=c_int32, name=c_char_p,
                      who=c_char_p, text=c_void_p, length=c_size_t, items=POINTER(Value), count=c_size_t,
                      fields=POINTER(Value))


class Actor(ctypes.Structure):
    _fields_ = fields(size=c_uint32, mouth=c_int32, name=c_char_p, set=c_char_p, pose=c_char_p, mood=c_char_p,
                      gesture=c_char_p, x=c_double, y=c_double, z=c_double, facing=c_double, height=c_double,
                      pose_time=c_double, jaw=c_double, blink=c_double, present=c_int32, walking=c_int32,
                      speaking=c_int32)


class Pose(ctypes.Structure):
    _fields_ = fields(size=c_uint32, count=c_uint32, names=POINTER(c_char_p), parents=POINTER(c_int32),
                      matrices=POINTER(c_double), unit=c_double)


class ViewDef(ctypes.Structure):
    _fields_ = fields(size=c_uint32, flags=c_uint32, width=c_int32, height=c_int32, text_scale=c_double,
                      pointer_x=c_double, pointer_y=c_double, typed=c_char_p, scroll=c_size_t)


class Image(ctypes.Structure):
    _fields_ = fields(size=c_uint32, role=c_int32, id=c_uint32, x=c_int32, y=c_int32, width=c_int32, height=c_int32,
                      pixels=c_void_p)


class Frame(ctypes.Structure):
    _fields_ = fields(size=c_uint32, width=c_int32, height=c_int32, option=c_int32, images=POINTER(POINTER(Image)),
                      count=c_size_t)


NULL, BOOLEAN, NUMBER, TEXT, LIST, MAP, JSON = range(7)


@functools.cache
def library() -> ctypes.CDLL:
    bundled = Path(__file__).with_name("libtroupe.so")
    named = os.environ.get("TROUPE_LIBRARY") or (str(bundled) if bundled.exists() else "")
    reasons = []
    for name in [named] if named else ["libtroupe-present.so.0", "libtroupe.so.0"]:
        try:
            loaded = ctypes.CDLL(name)
        except OSError as error:
            reasons.append(str(error))
            continue
        loaded.troupe_error.restype = c_char_p
        return loaded
    raise OSError("cannot load Troupe's library. Install Troupe, or set TROUPE_LIBRARY, or run `make libraries` in "
                  f"its checkout and install this package again ({'; '.join(reasons)})")


def name_of(name: str | None) -> bytes | None:
    if name is not None and "\0" in name:
        raise ValueError(f"a name cannot hold a zero byte: {name!r}")
    return None if name is None else name.encode()


def _thing_as_json(value: object) -> dict[str, str]:
    if not isinstance(value, Thing):
        raise TypeError(f"a story cannot hold a {type(value).__name__}")
    return {"$thing": value.name}


def to_story(value: object) -> Any:
    text = json.dumps(value, allow_nan=False, default=_thing_as_json).encode()
    return byref(Value(type=JSON, text=ctypes.cast(c_char_p(text), c_void_p), length=len(text)))


def from_story(value: Value) -> Any:
    if value.type == NUMBER:
        return int(value.number) if value.number.is_integer() and abs(value.number) <= 2**53 else value.number
    if value.type == TEXT:
        return ctypes.string_at(value.text, value.length).decode()
    if value.type == LIST:
        return [from_story(item) for item in value.items[:value.length]]
    if value.type == MAP:
        return {item.key.decode(): from_story(item) for item in value.items[:value.length]}
    return bool(value.number) if value.type == BOOLEAN else None


def check(status: int, handle: c_void_p) -> int:
    if status < 0:
        raise TroupeError(library().troupe_error(handle).decode(), status)
    return status


def _destroy(engine: c_void_p, handle: c_void_p) -> None:
    handle.value = None
    library().troupe_engine_destroy(engine)


class Owner:
    """A handle with an engine to itself, so that it can be used on any thread and collected in any order."""

    def __init__(self, function: str, *arguments: object) -> None:
        self._engine = c_void_p()
        self._handle = c_void_p()
        if library().troupe_engine_create(byref(self._engine)) < 0:
            raise MemoryError()
        self._free = weakref.finalize(self, _destroy, self._engine, self._handle)
        check(getattr(library(), f"troupe_{function}")(self._engine, *arguments, byref(self._handle)), self._engine)

    def close(self) -> None:
        """Frees it now, and not when it is collected."""
        self._free()

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    def _invoke(self, function: str, *arguments: object) -> int:
        if not self._handle:
            raise TroupeError(f"this {type(self).__name__.lower()} is closed", Status.BAD_HANDLE)
        return check(getattr(library(), f"troupe_{function}")(self._handle, *arguments), self._handle)

    def _read(self, kind: Any, function: str, *arguments: object) -> Any:
        output = kind()
        self._invoke(function, *arguments, byref(output))
        return output

    def _value(self, function: str, *arguments: object) -> Any:
        return from_story(self._read(POINTER(Value), function, *arguments).contents)

    def _bytes(self, function: str, *arguments: object) -> bytes:
        first = c_void_p()
        length = self._read(c_size_t, function, *arguments, byref(first))
        return ctypes.string_at(first, length.value)
