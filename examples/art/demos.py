"""Generates the images of the six demos into ../assets. It needs pycairo and Pillow; building Lutin does not."""

import math
from random import Random

from PIL import Image

from drawing import ASSETS, TAU, Picture, make_horizontal_gradient, make_vertical_gradient, make_radial_gradient, make_periodic_curve


def draw_cloud(p, seed, paint):
    random = Random(seed)
    p.c.new_path()
    for x in range(-60, 61, 20):
        radius = 27 - abs(x) * 0.27 + random.uniform(-4, 5)
        p.c.new_sub_path()
        p.c.arc(x, -radius, radius, 0, TAU)
    p.c.rectangle(-60, -10, 120, 10)
    p.fill_current_path(paint)


def draw_pine(p, dark, light):
    p.fill_rect(-1.5, -8, 3, 12, dark)
    for base, half in ((-5, 13), (-16, 10.5), (-26, 7.5)):
        p.fill([(-half, base), (0, base - 20), (half, base)], dark)
        p.fill([(0, base), (0, base - 20), (half, base)], light)


def draw_mountains(p, seed, count, foot, tallest, rock, shade, haze, snow):
    random = Random(seed)
    peaks = [((n + random.uniform(0, 0.6)) * p.width / count, random.uniform(0.62, 1) * tallest) for n in range(count)]
    for x, height in sorted(peaks, key=lambda peak: -peak[1]):

        def slope(lean, rough):
            return [(lean * height * n / 7 + random.uniform(-rough, rough), height * (n / 7 - 1)) for n in range(1, 8)]

        top, left, right, ridge = (0, -height), slope(-1.15, 9), slope(1.15, 9), slope(-0.05, 15)
        snowline = [(n * 13, -height * 0.7 + n % 2 * 16 + random.uniform(-5, 5)) for n in range(-9, 10)]
        for _ in p.repeat_tiled(x, foot):
            outline = [*left[::-1], top, *right]
            p.fill(outline, rock)
            with p.clip_to(outline):
                if snow:
                    p.fill([(-120, -height), *snowline, (120, -height)], snow)
                p.fill([top, *ridge, (-400, 0), (-400, -height)], shade)
                p.fill_rect(-400, -height, 800, height, make_vertical_gradient(-tallest * 0.75, -tallest * 0.15, haze + "00", haze))


def draw_hills(p, seed, woods):
    """Draws two rows of hills, with pines around each x coordinate in `woods`."""
    random, count = Random(seed), len(woods)
    rows = ((92, 0.6, 17, "#69ad7c", "#3f8a6e", "#56a07a"), (54, 1.05, 7, "#3f8f58", "#1d5c4a", "#2d7a54"))
    for height, scale, pines, grass, dark, light in rows:
        level, roll = p.height - height, make_periodic_curve(random, p.width, (count - 1, 13), (count, 8), (2 * count + 1, 2))
        for _ in range(pines * count):
            x = random.gauss(random.choice(woods), 60) % p.width
            for _ in p.repeat_tiled(x, level + roll(x) + 2, scale * random.uniform(0.7, 1.25)):
                draw_pine(p, dark, light)
        p.fill_below_curve(lambda x: level + roll(x), make_vertical_gradient(level - 20, level + 60, "#a5d46f", grass, dark))


def draw_airplane(p):
    """Draws the airplane facing right, in a 200 x 95 box."""
    ink, cream, body = "#47182b", "#fff1d6", ("#ff7a5c", "#e5402f", "#a3202c")
    p.stroke("M 138 66 L 146 84 M 156 66 L 147 84", ink, 3)
    p.stroke("M 24 54 L 19 63", ink, 2)
    p.fill_circle(19, 64, 3.2, ink)
    p.fill_circle(146, 84, 9.5, "#332a3d", ink)
    p.fill_circle(146, 84, 4.5, cream)
    fin = "M 8 46 C 2 30 3 12 13 10 C 24 9 32 30 48 38 Z"
    p.fill(fin, make_vertical_gradient(8, 46, *body[:2]), ink, 1.3)
    with p.clip_to(fin):
        p.fill("M 0 19 L 40 19 L 40 26 L 0 26 Z", cream)
    p.fill("M 94 27 C 82 20 76 29 62 21 L 66 28 L 60 31 C 76 35 84 28 95 32 Z", "#ffd447", ink, 0.8)
    p.fill_circle(100, 26, 8.5, "#ffcfa3", ink)
    p.fill("M 91 29 C 88 13 108 12 109 23 L 99 23 L 97 31 Z", "#7a4a33")
    p.fill_circle(105, 24, 3.2, "#bdf0ff", ink, 0.8)
    p.fill("M 113 34 L 114 23 L 126 33 Z", "#d6f6ffbb", ink, 0.5)
    hull = "M 8 43 C 40 37 70 33 88 32 C 92 39 108 39 113 32 L 170 31 C 183 32 186 40 186 50 C 186 60 183 68 170 69 C 110 74 50 60 8 50 Z"
    p.fill(hull, make_vertical_gradient(30, 72, *body), ink, 1.3)
    with p.clip_to(hull):
        p.fill("M 0 45 L 165 47 L 165 53 L 0 48 Z", cream)
        p.fill_rect(163, 25, 30, 50, make_vertical_gradient(30, 72, "#ffffff", "#c3cbdc", "#6c7393"))
        p.stroke("M 163 28 L 163 72", ink, 1.2)
        p.stroke("M 120 36 L 178 36 M 44 40 L 84 36", "#ffffff77", 2)
    for y in (44, 50, 56):
        p.stroke(f"M 169 {y} L 177 {y}", "#555b7a", 1.8)
    p.fill_circle(64, 49, 7.5, "#27406e", cream, 2)
    p.fill_circle(64, 49, 2.8, "#ffd447")
    p.fill("M 3 48 C 10 43 34 43 42 47 C 34 52 10 52 3 48 Z", cream, ink)
    p.stroke("M 124 12 L 116 62 M 152 12 L 146 62", ink, 2.6)
    p.stroke("M 124 12 L 146 62 M 152 12 L 116 62", "#47182b88", 0.7)
    for x, y in ((98, 10), (90, 65)):
        with p.apply_transform(x, y):
            p.fill("M 0 2 C 20 -5 55 -9 68 -4 C 74 -1 72 4 62 4 Z", make_vertical_gradient(-7, 5, "#fffaf0", "#ffd98f"), ink, 1.3)
    p.fill_ellipse(191, 50, 3.6, 38, make_radial_gradient(191, 50, 40, "#ffffffcc", "#ffffff77", "#ffffff33"))
    p.fill("M 186 43 C 194 43 199 48 199 50 C 199 52 194 57 186 57 Z", "#ffd447", ink)


def write_plane_assets():
    with Picture("plane/sky.jpg", 800, 400) as p:
        p.fill_rect(0, 0, 800, 400, make_vertical_gradient(0, 330, "#3f86d4", "#7dbbea", "#cfe6f0", "#ffe9c4"))
        p.fill_circle(560, 120, 260, make_radial_gradient(560, 120, 260, "#fff6d8cc", "#fff6d844", "#fff6d811", "#fff6d800"))
        p.fill_circle(560, 120, 30, "#fffdf0")
    with Picture("plane/far.png", 1100, 380) as p:
        for seed, (x, y, scale) in enumerate(((90, 70, 0.9), (380, 120, 0.6), (620, 50, 0.7), (880, 110, 1.1))):
            for _ in p.repeat_tiled(x, y, scale):
                draw_cloud(p, seed, make_vertical_gradient(-50, 0, "#ffffff", "#ffffff", "#d9e8f8"))
        draw_mountains(p, 4, 6, 380, 265, "#8ea3d2", "#3b478c55", "#cfdfee", "#ffffff")
        draw_mountains(p, 9, 9, 400, 175, "#6b93b8", "#2b467a55", "#a9cdd6", None)
    with Picture("plane/near.png", 900, 170) as p:
        draw_hills(p, 3, (100, 420, 700))
    with Picture("plane/plane.png", 200, 95) as p:
        draw_airplane(p)
    with Picture("plane/flame.png", 120, 30) as p:
        p.fill("M 0 15 C 50 8 95 -2 118 15 C 95 32 50 22 0 15 Z", make_horizontal_gradient(0, 120, "#ff5a2a00", "#ff7a2acc", "#ffc23d"))
        p.fill("M 45 15 C 80 11 102 6 118 15 C 102 24 80 19 45 15 Z", make_horizontal_gradient(45, 120, "#fff3b000", "#ffffff"))


def draw_gnome(p, phase, stride=1):
    """Draws the gnome walking right, about 60 px high, with its feet at the origin."""
    ink, swing = "#2b1d33", math.sin(phase * TAU) * stride
    p.fill_ellipse(0, 0, 14, 3.5, "#00000040")
    with p.apply_transform(0, -abs(math.cos(phase * TAU)) * 2 * stride):
        for side, boot in ((-1, "#4d3025"), (1, "#74492f")):
            with p.apply_transform(0, -12, angle=side * swing * 0.8):
                p.stroke("M 0 0 L 0 8", ink, 7)
                p.stroke("M 0 0 L 0 8", "#e8d9b5", 4.5)
                p.fill("M -3 7 L 3 7 C 9 7 9 12 6 12 L -3 12 Z", boot, ink, 1.2)
        p.fill(
            "M -7 -28 L 7 -28 C 11 -20 12 -14 11 -10 C 4 -7 -4 -7 -11 -10 C -12 -14 -11 -20 -7 -28 Z",
            make_vertical_gradient(-28, -8, "#58a6ff", "#2f5fc4"),
            ink,
            1.2,
        )
        p.stroke("M -10 -14 C -4 -12 4 -12 10 -14", "#4d3025", 2.6)
        with p.apply_transform(-3, -24, angle=-swing):
            p.stroke("M 0 0 L 0 8", ink, 7)
            p.stroke("M 0 0 L 0 8", "#6cb4ff", 4.6)
            p.fill_circle(0, 10, 2.6, "#ffcfa3", ink)
        p.fill_circle(1, -33, 9.5, "#ffcfa3", ink, 1.2)
        p.fill("M -6 -33 C -2 -28 6 -30 11 -30 C 13 -24 10 -19 7 -15 C 0 -18 -7 -24 -6 -33 Z", "#ffffff", ink, 0.9)
        p.fill_circle(10.5, -32, 2.8, "#ff9d85", ink, 0.8)
        p.fill_ellipse(5, -34.3, 1.3, 1.8, ink)
        tip = -14 - swing * 2
        p.fill(
            f"M -11 -34 C -10 -44 -8 -50 {tip} -57 C 0 -58 9 -48 12 -38 C 5 -39 -4 -38 -11 -34 Z",
            make_horizontal_gradient(-12, 12, "#c1272d", "#ff5d47"),
            ink,
            1.2,
        )


def write_mushrooms_assets():
    with Picture("mushrooms/ground.png", 256, 240) as p:
        random = Random(5)
        p.fill_rect(0, 0, 256, 240, "#7dbb5a")

        def spots(count):
            for _ in range(count):
                yield from p.repeat_tiled(random.uniform(0, 256), random.uniform(0, 240), random.uniform(0.7, 1.3), True)

        for color in ("#6cad52", "#90c864"):
            for _ in spots(9):
                p.fill_circle(0, 0, 40, make_radial_gradient(0, 0, 40, color + "aa", color + "00"))
        for color in ("#5c9e49", "#9fd46f"):
            for _ in spots(30):
                p.stroke("M -1.5 0 L -3 -3.5 M 0 0 L 0 -5 M 1.5 0 L 3 -3.5", color)
        for color in ("#ffffff", "#ffe27a"):
            for _ in spots(4):
                for petal in range(5):
                    p.fill_circle(1.7 * math.cos(petal * TAU / 5), 1.7 * math.sin(petal * TAU / 5), 1.1, color)
                p.fill_circle(0, 0, 1, "#f2a93b")
    with Picture("mushrooms/tree.png", 44, 50) as p:
        p.fill_ellipse(22, 44, 18, 5.5, "#143c2455")
        p.fill("M 19 30 L 25 30 L 27 45 L 17 45 Z", make_horizontal_gradient(17, 27, "#8a5a36", "#5c3a26"), "#2b1d1d", 0.8)
        puffs = ((11, 27, 9), (33, 27, 9), (22, 29, 9.5), (13, 16, 9), (31, 16, 9), (22, 11, 9.5), (22, 20, 9))
        for x, y, radius in puffs:
            p.fill_circle(x, y, radius + 1, "#143c2c")
        for x, y, radius in puffs:
            p.fill_circle(x, y, radius, make_radial_gradient(x - 3, y - 5, 15, "#62b85a" if y < 22 else "#429a50", "#2b7a45", "#1d5a3c"))
    with Picture("mushrooms/mushroom.png", 28, 28) as p:
        p.fill_ellipse(14, 25, 10, 2.6, "#143c2455")
        p.fill("M 11 14 L 17 14 C 19 22 20 25 14 25 C 8 25 9 22 11 14 Z", make_horizontal_gradient(9, 19, "#fffaf0", "#dcc59c"), "#47182b")
        cap = "M 2 14 C 2 -2 26 -2 26 14 C 24 18 4 18 2 14 Z"
        p.fill(cap, make_radial_gradient(10, 4, 20, "#ff7a5c", "#e5352b", "#a81c2c"), "#47182b")
        with p.clip_to(cap):
            for x, y, radius in ((8, 8, 2.4), (16, 5, 2), (21, 11, 2.3), (13, 13, 1.8), (3, 14, 1.6)):
                p.fill_circle(x, y, radius, "#fff6e5")
    with Picture("mushrooms/hero.png", 32 * 8, 40) as p:
        for frame in range(8):
            with p.apply_transform(32 * frame + 16, 37, 0.61):
                draw_gnome(p, frame / 8)


def write_actor_assets():
    with Picture("actor/runner.png", 64 * 12, 104) as p:
        for frame in range(12):
            with p.apply_transform(64 * frame + 32, 98, 1.6):
                draw_gnome(p, frame / 12)
    with Picture("actor/track.jpg", 640, 480) as p:
        random = Random(8)
        p.fill_rect(0, 0, 640, 480, make_vertical_gradient(0, 300, "#5d6fc4", "#c796cf", "#ffc9a8", "#ffeab8"))
        p.fill_circle(470, 215, 170, make_radial_gradient(470, 215, 170, "#fff6d8dd", "#fff6d833", "#fff6d800"))
        p.fill_circle(470, 215, 36, "#fffbe6")
        for seed, (x, y, scale) in enumerate(((120, 130, 0.9), (360, 85, 0.55), (570, 140, 0.6))):
            with p.apply_transform(x, y, scale):
                draw_cloud(p, seed, make_vertical_gradient(-50, 0, "#fff0f0cc", "#ffc9c0cc"))
        for level, color, scale in ((250, "#c9a0bd", 0.45), (282, "#8f8fb0", 0.7), (322, "#55808f", 1.1)):
            roll = make_periodic_curve(random, 640, (1, 12), (3, 7))
            for x in (random.uniform(0, 640) for _ in range(16)):
                with p.apply_transform(x, level + roll(x) + 2, scale * random.uniform(0.7, 1.2)):
                    draw_pine(p, color, color)
            p.fill_below_curve(lambda x: level + roll(x), color)
        p.fill_rect(0, 350, 640, 130, make_vertical_gradient(350, 480, "#6fb562", "#2f7050"))
        p.fill_rect(0, 366, 640, 46, make_vertical_gradient(366, 412, "#e0875f", "#c4664c"))
        for y in (366, 410):
            p.fill_rect(0, y, 640, 2, "#fff1d6")
        for x in range(0, 640, 10):
            length = 46 if x % 100 == 0 else 9 if x % 50 == 0 else 5
            p.fill_rect(x, 412 - length, 2 if x % 100 == 0 else 1, length, "#fff1d6")


def write_boundaries_assets():
    with Picture("boundaries/stars.png", 320, 240) as p:
        random = Random(2)
        for _ in range(60):
            color = random.choice(("#ffffff", "#bcd2ff", "#ffe2c0")) + f"{random.randint(50, 220):02x}"
            for _ in p.repeat_tiled(random.uniform(0, 320), random.uniform(0, 240), random.uniform(0.4, 1.1), True):
                p.fill_circle(0, 0, 1, color)
    with Picture("boundaries/ball.png", 80, 80) as p:  # Gray, to be tinted.
        p.fill_circle(40, 40, 39.5, make_radial_gradient(28, 24, 64, "#ffffff", "#d8d8d8", "#9a9aa4", "#56566c"))
    with Picture("boundaries/ship.png", 48 * 2, 48) as p:
        for frame in range(2):
            with p.apply_transform(24 + 48 * frame, 24):
                if frame:
                    p.fill("M -11 -5 C -16 -6 -20 -3 -24 0 C -20 3 -16 6 -11 5 Z", make_horizontal_gradient(-24, -11, "#ff5a2a", "#fff3b0"))
                for side in (-1, 1):
                    with p.apply_transform(0, 0, (1, side)):
                        p.fill("M 4 5 C -2 13 -9 17 -16 17 L -10 4 Z", "#ff5d47", "#1b1430")
                p.fill(
                    "M 22 0 C 12 -10 -4 -9 -12 -5 L -12 5 C -4 9 12 10 22 0 Z",
                    make_vertical_gradient(-8, 8, "#ffffff", "#9aa8cc"),
                    "#1b1430",
                )
                p.fill_ellipse(7, 0, 5, 3.4, make_vertical_gradient(-3, 3, "#9df0ff", "#2f7fd8"), "#1b1430", 0.7)
    with Picture("boundaries/planet.png", 200, 120) as p, p.apply_transform(100, 60, angle=-0.3):

        def ring():
            p.build_ellipse_path(0, 0, 86, 19)
            p.set_paint("#ffffff99")
            p.c.set_line_width(7)
            p.c.stroke()

        ring()
        p.fill_circle(
            0, 0, 50, make_vertical_gradient(-50, 50, "#ffffff", "#cfcfcf", "#ffffff", "#bdbdbd", "#f4f4f4", "#c8c8c8", "#ffffff")
        )
        p.fill_circle(0, 0, 50.3, make_radial_gradient(-18, -22, 84, "#10102800", "#10102833", "#101028ee"))
        with p.clip_to([(-100, 0), (100, 0), (100, 60), (-100, 60)]):
            ring()


BAT = """
.d....d.
dpd..dpd
dbbddbbd
dbbbbbbd
wwbwwbbd
kwbkwbbd
dbbbbbbd
dwdwbbbd
.dllbbd.
.dllbbd.
..dddd..
..y..y..
"""

# The right wing in each frame, and the row of the body at which its top lies.
WINGS = (
    (-6, "....dd ...dmd ..dmmd ..dmnd .dmmnd .dmnnd dmmnd. dmnnnd dmnnd. mmnd.. mnnd.. mnd... dd...."),
    (1, "...ddd.. ..dmmmd. .dmnmnmd dmnnmnnd mnnnmnnd mnddmddd md..d..d d......."),
    (4, "dd... mmd.. mnmd. nnnmd dnnmd .dnmd .dnmd ..dmd ..dmd ...dd"),
)


def write_flyer_assets():
    colors = {".": 0, "d": 0x5B3A9E, "b": 0xA57BF0, "l": 0xE3D0FF, "p": 0xFF8FC0, "w": 0xFFFFFF, "k": 0x20143A}
    colors |= {"m": 0xFF9FD0, "n": 0xD9569F, "y": 0xFFD447}
    sheet = Image.new("P", (70, 56))
    sheet.putpalette([byte for color in colors.values() for byte in color.to_bytes(3, "big")])
    # Each frame's box when it faces left and right, and the corner of the body within the first.
    frames = (
        ((0, 4, 19, 19), (49, 36), (5, 6)),
        ((22, 1, 24, 19), (22, 33), (8, 4)),
        ((49, 0, 18, 17), (1, 32), (5, 2)),
    )
    for ((x, y, width, height), mirrored, (left, top)), (lift, wing) in zip(frames, WINGS):
        frame = Image.new("P", (width, height))
        rows = wing.split()
        parts = ((rows, left + 8, lift), ([row[::-1] for row in rows], left - len(rows[0]), lift), (BAT.split(), left, 0))
        for rows, start, drop in parts:
            for row, letters in enumerate(rows):
                for column, letter in enumerate(letters):
                    if letter != ".":
                        frame.putpixel((max(0, start + column), top + drop + row), list(colors).index(letter))
        sheet.paste(frame, (x, y))
        sheet.paste(frame.transpose(Image.Transpose.FLIP_LEFT_RIGHT), mirrored)
    (ASSETS / "flyer").mkdir(exist_ok=True)
    sheet.save(ASSETS / "flyer/bat.gif", transparency=0)


def write_walk_assets():
    with Picture("hero.png", 32, 40) as p, p.apply_transform(16, 37, 0.61):
        draw_gnome(p, 0.15)


if __name__ == "__main__":
    for paint in (
        write_plane_assets,
        write_mushrooms_assets,
        write_actor_assets,
        write_boundaries_assets,
        write_flyer_assets,
        write_walk_assets,
    ):
        paint()
