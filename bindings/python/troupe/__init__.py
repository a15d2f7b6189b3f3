"""Troupe, an engine for game characters.

    world = troupe.World(troupe.Story('"Hello."'))
    for event in world.play():
        match event:
            case troupe.Line(who, text): print(who, text)
            case troupe.Choice(): world.choose(0)
"""

from ._native import Status, Thing, TroupeError
from .events import (Answered, Cancel, Choice, Command, CommandEnd, End, Event, Failure, Input, Line, LineEnd, Loaded,
                     Print, Return, Walk, WalkEnd)
from .world import PENDING, Actor, Part, Picture, State, Story, World

__version__ = "0.1.0"
__all__ = [
    "PENDING", "Actor", "Answered", "Cancel", "Choice", "Command", "CommandEnd", "End", "Event", "Failure", "Input",
    "Line", "LineEnd", "Loaded", "Part", "Picture", "Print", "Return", "State", "Status", "Story", "Thing",
    "TroupeError", "Walk", "WalkEnd", "World",
]
