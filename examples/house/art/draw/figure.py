"""A jointed person. A pose says where the hips, hands and feet are, and the elbows and knees follow."""
import math
from dataclasses import dataclass, field, replace

from files import Frame
from heads import MOODS, features, skull
from palette import CREAM, HAIR, JUMPER, NAVY, SKIN, WALNUT
from pixels import Colour, Point, Sheet, box, capsule, edge, grown, only, oval, shade, snap

ARM = 6.6
LEG = 8.4
TRUNK = 12


@dataclass(frozen=True)
class Outfit:
    top: Colour = JUMPER
    stripe: Colour = CREAM
    trousers: Colour = NAVY
    shoes: Colour = WALNUT
    hair: Colour = HAIR
    skin: Colour = SKIN
    hat: Sheet = field(default_factory=Sheet)


@dataclass(frozen=True)
class Pose:
    """Seen from the side he faces right. From the front or back, `near` is on the left of the picture."""

    view: str = "side"
    hip: Point = (0, 19)
    lean: float = 0
    head: Point = (0, 0)
    head_view: str = ""
    near: Point | None = None
    far: Point | None = None
    near_foot: Point | None = None
    far_foot: Point | None = None
    # Left empty, these follow his mood.
    eyes: str = ""
    mouth: str = ""
    # What is behind him, what is under his nearer hand, and what is in front of all.
    behind: Sheet = field(default_factory=Sheet)
    held: Sheet = field(default_factory=Sheet)
    over: Sheet = field(default_factory=Sheet)
    outfit: Outfit = Outfit()
    ms: int = 150

    @property
    def chest(self) -> Point:
        return self.hip[0] + self.lean, self.hip[1] + math.sqrt(TRUNK**2 - self.lean**2)

    @property
    def chin(self) -> Point:
        return self.chest[0] + self.head[0] + self.lean / 4, self.chest[1] + 2 + self.head[1]


def bent(root: Point, tip: Point, length: float, way: float) -> Point:
    """The joint between two bones of that length."""
    dx, dy = tip[0] - root[0], tip[1] - root[1]
    span = math.hypot(dx, dy) or 1
    out = way * math.sqrt(max(0.0, length**2 - span**2 / 4)) / span
    return root[0] + dx / 2 - dy * out, root[1] + dy / 2 + dx * out


def arm(pose: Pose, is_near: bool) -> Sheet:
    side = -1 if is_near else 1
    in_profile = pose.view == "side"
    shoulder = pose.chest[0] + side * (1.5 if in_profile else 6), pose.chest[1] - 1
    hand = (pose.near if is_near else pose.far) or (shoulder[0] + (1 if in_profile else side * 3), shoulder[1] - 12)
    # Elbows hang down and away from the body.
    elbows = [bent(shoulder, hand, ARM, way) for way in (-0.8, 0.8)]
    elbow = elbows[0] if in_profile else min(elbows, key=lambda at: at[1] - side * at[0])
    dim = in_profile and not is_near
    sheet = Sheet().solid(capsule(shoulder, elbow, 1.9) | capsule(elbow, hand, 1.6), pose.outfit.top)
    if dim:
        sheet.fill(capsule(shoulder, elbow, 1.9) | capsule(elbow, hand, 1.6), shade(pose.outfit.top))
    else:
        sheet.erase(
            only(
                oval(*shoulder, 3.2) - capsule(shoulder, elbow, 1.9),
                lambda x, y: y >= shoulder[1] if in_profile else (x + 0.5 - shoulder[0]) * side < 0,
            )
        )
    palm = oval(snap(hand[0]), snap(hand[1]), 2)
    return sheet.fill(grown(palm), edge(pose.outfit.skin)).fill(palm, pose.outfit.skin)


def leg(pose: Pose, is_near: bool) -> Sheet:
    side = -1 if is_near else 1
    in_profile = pose.view == "side"
    hip = pose.hip[0] + side * (1 if in_profile else 3), pose.hip[1]
    foot = (pose.near_foot if is_near else pose.far_foot) or (side * (2 if in_profile else 4), 0)
    ankle = foot[0], foot[1] + 3
    knee = bent(hip, ankle, LEG, 0.9 if in_profile else side * 0.35)
    cloth = shade(pose.outfit.trousers) if in_profile and not is_near else pose.outfit.trousers
    sheet = Sheet().solid(capsule(hip, knee, 2.7) | capsule(knee, (ankle[0], ankle[1] + 1), 2.2), cloth)
    x, y = snap(foot[0]) - (2 if in_profile or not is_near else 4), snap(foot[1]) + 1
    return sheet.solid(box(x, y, 7 if in_profile else 6, 2) | box(x + (not in_profile), y + 2, 4, 1), pose.outfit.shoes)


def trunk(pose: Pose) -> Sheet:
    half = 5.6 if pose.view == "side" else 6.6
    (x0, y0), (x1, y1) = pose.hip, pose.chest
    body = only(
        capsule((x0, y0 + 2), (x1 - pose.lean / 6, y1 - 3), half), lambda x, y: y >= y0 - 1 - (x - x0) * pose.lean / 14
    )
    sheet = Sheet().solid(body, pose.outfit.top)

    def up_the_trunk(x: int, y: int) -> int:
        return snap(((x - x0) * pose.lean + (y - y0) * (y1 - y0)) / TRUNK)

    sheet.fill(only(body, lambda x, y: up_the_trunk(x, y) in (5, 6)), pose.outfit.stripe)
    return sheet.fill(only(body, lambda x, y: up_the_trunk(x, y) == 0 and x % 2 == 0), shade(pose.outfit.top))


def body(pose: Pose) -> Sheet:
    """All that is behind the face."""
    sheet = Sheet().paste(pose.behind)
    if pose.view == "side":
        sheet.paste(arm(pose, False))
    if pose.view == "back":
        sheet.paste(arm(pose, False)).paste(arm(pose, True))
    sheet.paste(leg(pose, False)).paste(leg(pose, True)).paste(trunk(pose))
    sheet.paste(skull(pose.head_view or pose.view, pose.outfit.hair, pose.outfit.skin), *pose.chin)
    return sheet.paste(pose.outfit.hat, *pose.chin)


def face(pose: Pose, mood: str) -> Sheet:
    usual = MOODS[mood]
    shown = replace(usual, eyes=pose.eyes or usual.eyes, mouth=pose.mouth or usual.mouth)
    return features(pose.head_view or pose.view, shown).at(*pose.chin)


def foreground(pose: Pose) -> Sheet:
    sheet = Sheet().paste(pose.held)
    if pose.view == "front":
        sheet.paste(arm(pose, False))
    if pose.view != "back":
        sheet.paste(arm(pose, True))
    return sheet.paste(pose.over)


def frame_of(pose: Pose) -> Frame:
    faces = {f"mood={mood}": face(pose, mood) for mood in MOODS}
    return Frame({"body": body(pose), **faces, "front": foreground(pose)}, pose.ms)


def flattened(pose: Pose, mood: str = "content") -> Sheet:
    return body(pose).paste(face(pose, mood)).paste(foreground(pose))
