"""Where everything is, in pixels from the bottom left corner of the picture."""
from collections.abc import Callable
from dataclasses import dataclass

from files import Layers
from pixels import Shape, Sheet, box, polygon

WIDTH, HEIGHT = 640, 360
PIXELS_PER_METRE = 40
STOREY = 90
GROUND, FIRST, ATTIC = 44, 134, 224
LEFT, RIGHT = 20, 584
STAIRS_LEFT, STAIRS_RIGHT = 240, 330
# Above a floor's walking line: the front of its boards, the foot of its back wall, and its ceiling.
BOARDS, SKIRTING, CEILING = -3, 6, 81

LOFT = polygon(
    (LEFT, ATTIC + BOARDS),
    (LEFT, ATTIC + 24),
    (LEFT + 40, ATTIC + CEILING),
    (RIGHT - 40, ATTIC + CEILING),
    (RIGHT, ATTIC + 24),
    (RIGHT, ATTIC + BOARDS),
)


@dataclass(frozen=True)
class Room:
    name: str
    floor: int
    left: int
    right: int
    lamp: int

    @property
    def shape(self) -> Shape:
        whole = box(self.left, self.floor + BOARDS, self.right - self.left, CEILING - BOARDS)
        return whole & LOFT if self.floor == ATTIC else whole


KITCHEN = Room("kitchen", GROUND, LEFT, 226, 190)
HALL = Room("hall", GROUND, 230, 342, 256)
PARLOUR = Room("parlour", GROUND, 346, RIGHT, 432)
BATHROOM = Room("bathroom", FIRST, LEFT, 138, 97)
STUDY = Room("study", FIRST, 142, 226, 168)
LANDING = Room("landing", FIRST, 230, 342, 292)
BEDROOM = Room("bedroom", FIRST, 346, RIGHT, 480)
STUDIO = Room("studio", ATTIC, LEFT, 226, 150)
GALLERY = Room("gallery", ATTIC, 230, 342, 243)
DEN = Room("den", ATTIC, 346, RIGHT, 484)
ROOMS = (KITCHEN, HALL, PARLOUR, BATHROOM, STUDY, LANDING, BEDROOM, STUDIO, GALLERY, DEN)


@dataclass(frozen=True)
class Fitting:
    """A prop. `draw` gives its layers at each step of its loop, with y counted from its floor."""

    name: str
    floor: int
    draw: Callable[[int], Layers]
    steps: int = 1
    milliseconds: int = 150
    z: float = -1


@dataclass(frozen=True)
class Furnished:
    """What never changes on one floor, with y counted from it."""

    floor: int
    # Pasted flat on the wall and the boards, and standing out from them with a shadow.
    flat: Sheet
    standing: Sheet
    # Where the sky shows through.
    panes: Shape
