"""Washing, dressing and sleeping."""
from dataclasses import replace

from chores import drops, foam
from figure import Outfit, Pose, frame_of
from files import Frame
from gaits import FRONT
from heads import Face, features, skull
from palette import BLUE, CREAM, JUMPER, PINE, PINK, RED, SKIN, STEEL, TEAL, WATER, WHITE
from pixels import Sheet, box, capsule, line, only, oval, polygon, shade, stack
from things import duck, puff, quaver, rod, sparkle, zed
from upstairs import bath_side, quilt

BARE = Outfit(top=SKIN, stripe=SKIN, trousers=SKIN, shoes=SKIN)


def curtain(step: int) -> Sheet:
    cloth = polygon((-20, 35), (20, 35), (21 + step % 2, 18), (-21 + step % 2, 18))
    sheet = Sheet().solid(cloth, TEAL).fill(only(cloth, lambda x, y: x % 6 == 0), shade(TEAL))
    sheet.fill(only(cloth, lambda x, y: x % 6 == 3 and (y + x // 6 * 3) % 6 == 0), WHITE)
    return sheet.fill(box(-29, 36, 58, 1), STEEL)


def screen() -> Sheet:
    sheet = Sheet()
    for x in (-17, -6, 5):
        sheet.block(x, 6, 12, 33, PINE, 2).fill(box(x + 2, 9, 8, 27), PINK).paste(sparkle(WHITE), x + 4, 22)
    return sheet.fill(box(-17, 0, 2, 7) | box(15, 0, 2, 7), shade(PINE))


def bathroom() -> dict[str, list[Pose]]:
    sweater = Sheet().solid(
        box(-10, 33, 20, 20, 5) | capsule((-8, 46), (-16, 56), 2) | capsule((8, 46), (15, 57), 2), JUMPER
    )
    sweater.fill(box(-10, 39, 20, 2), CREAM)
    return {
        "shower": [
            replace(
                FRONT,
                outfit=BARE,
                hip=(0, 24),
                near_foot=(-4, 6),
                far_foot=(4, 6),
                eyes="tight",
                mouth=("open", "round")[i % 2],
                near=(-11, 49 + i % 2 * 2),
                far=(11, 51 - i % 2 * 2),
                over=stack(
                    foam(-6, 57, 16, i), drops(-6, 70, i, -0.4, 7), drops(5, 70, i + 1, 0.5, 7), curtain(i), bath_side()
                ),
            )
            for i in range(6)
        ],
        "bathe_right": [
            Pose(
                outfit=BARE,
                hip=(-14, 14),
                lean=-2,
                near_foot=(2, 8),
                far_foot=(3, 20 + i % 2 * 2),
                near=(-3 + i % 2 * 2, 27),
                eyes="glad",
                ms=400,
                over=stack(
                    duck().at(17, 21 + i % 2),
                    foam(-24, 21, 36, i),
                    foam(-18, 48, 8, 0),
                    bath_side(),
                    Sheet().fill(oval(4 + i, 32 + i * 5, 2) - oval(4 + i, 32 + i * 5, 1), WHITE),
                ),
            )
            for i in range(4)
        ],
        "brush": [
            replace(
                FRONT,
                far=(9 + dx, 35),
                near=(-8, 22),
                mouth="teeth",
                eyes=eyes,
                ms=100,
                held=stack(rod((dx, 36), (9 + dx, 36), BLUE), puff(1.6).at(-3, 35 + dx % 2)),
            )
            for dx, eyes in ((0, ""), (3, ""), (0, "shut"), (3, "shut"))
        ],
        "gleam": [
            replace(
                FRONT, mouth="teeth", eyes="glad", near=(-8, 22), far=(8, 22), over=sparkle(WHITE).at(2, 35), ms=900
            )
        ],
        "hide": [
            replace(
                FRONT,
                hip=(0, 16),
                eyes="shut",
                mouth="round",
                head=(i, 0),
                ms=500,
                over=stack(screen(), quaver().at(14 + i * 2, 46 + i * 5)),
            )
            for i in (0, 1)
        ],
        "wriggle": [
            replace(
                FRONT,
                outfit=replace(BARE, top=WHITE, stripe=WHITE, trousers=Outfit().trousers),
                hip=(dx, 19),
                near=(-11, 36),
                far=(11, 36),
                held=sweater.at(-dx, abs(dx)),
                ms=200,
            )
            for dx in (-1, 0, 1, 0)
        ],
        "preen": [
            replace(
                FRONT,
                near=(-8, 22),
                far=(8, 22),
                hip=(dx, 19),
                lean=-dx,
                eyes="glad",
                ms=400,
                over=sparkle().at(dx * 17 - 2, 38),
            )
            for dx in (-1, 1)
        ],
    }


def in_bed() -> dict[str, list[Frame]]:
    def asleep(breath: int) -> Frame:
        head = skull("side").paste(features("side", Face("shut", "round" if breath % 2 else "small"))).turned()
        snore = stack(*[zed(i > 0).at(-18 + i * 6, 42 + i * 6) for i in range(breath)])
        return Frame({"body": stack(head.at(-12, 29), quilt(-13, 9 + breath % 2), snore)}, 700)

    propped = Pose(hip=(-19, 20), lean=-3, near_foot=(-3, 17), far_foot=(-2, 17), near=(-10, 28), held=quilt(-22, 5))
    ice = Sheet().solid(oval(-24, 55, 7, 3.4), WATER).block(-26, 57, 5, 4, STEEL)
    thermometer = rod((-16, 37), (-7, 40), WHITE).fill(line((-16, 37), (-11, 39)), RED)
    ailing = replace(propped, eyes="down", mouth="flat", over=stack(ice, thermometer), ms=1200)
    poses = {
        "retire_right": [
            Pose(hip=(-12, 22), near_foot=(-6, 6), far_foot=(-3, 8), ms=300),
            replace(propped, lean=3, held=quilt(-8, 5), near=(-6, 27), ms=300),
            replace(propped, eyes="down", ms=500),
        ],
        "stir_right": [
            replace(propped, eyes="down", ms=400),
            replace(propped, near=(-31, 40), far=(-9, 42), eyes="tight", mouth="open", ms=900),
            Pose(hip=(-10, 22), near_foot=(-4, 6), far_foot=(-1, 8), ms=300),
        ],
        "ail_right": [ailing, replace(ailing, eyes="shut")],
    }
    return {
        "sleep_right": [asleep(i) for i in range(4)],
        **{name: [frame_of(pose) for pose in steps] for name, steps in poses.items()},
    }
