"""Every colour in the house is one of these, or its light, shade or edge."""
from pixels import rgb

INK = rgb(0x2E1B33)
WHITE = rgb(0xFFFBF0)
CREAM = rgb(0xF6E6C4)
STEEL = rgb(0xB4BCC8)
SLATE = rgb(0x5B5F7A)
IRON = rgb(0x413C54)

PINE = rgb(0xDDA663)
OAK = rgb(0xB9773F)
WALNUT = rgb(0x84492F)
BRICK = rgb(0xB85C44)

RED = rgb(0xD64B41)
ORANGE = rgb(0xF08A3C)
GOLD = rgb(0xF4BE4B)
LEMON = rgb(0xFFE98A)
LEAF = rgb(0x6DAA55)
MOSS = rgb(0x3F7D58)
TEAL = rgb(0x3E9A9A)
MINT = rgb(0xA9D8C0)
WATER = rgb(0x8FD3EE)
BLUE = rgb(0x4F7FC4)
NAVY = rgb(0x3B4A80)
PLUM = rgb(0x8A5394)
PINK = rgb(0xF29A9A)

# main.troupe lists these two with their shades, so that the story can change them.
SKIN = rgb(0xFBCBA2)
JUMPER = rgb(0xDE4F3E)
HAIR = rgb(0x8F4B2B)

BRIGHTS = (RED, TEAL, GOLD, BLUE, LEAF, PLUM, ORANGE, CREAM, NAVY)
