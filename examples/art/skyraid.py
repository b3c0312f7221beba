"""Generates Skyraid's images."""

import math
from random import Random

from drawing import TAU, Picture, make_horizontal_gradient, make_vertical_gradient, make_radial_gradient
from demos import draw_airplane, draw_cloud, draw_hills, draw_mountains

OUTLINE_COLOR = "#1b1430"
STEEL = ("#8f86b8", "#554c80", "#2e2850")


def write_skies():
    with Picture("skyraid/noon.jpg", 1280, 720) as p:
        p.fill_rect(0, 0, 1280, 720, make_vertical_gradient(0, 640, "#2f74c8", "#5fa6e2", "#a9d6ee", "#ffedcc"))
        p.fill_circle(930, 170, 380, make_radial_gradient(930, 170, 380, "#fff6d8aa", "#fff6d833", "#fff6d80c", "#fff6d800"))
        p.fill_circle(930, 170, 38, "#fffdf0")
    with Picture("skyraid/dusk.jpg", 1280, 720) as p:
        p.fill_rect(0, 0, 1280, 720, make_vertical_gradient(0, 620, "#33388a", "#7a58a8", "#d9809a", "#ffc890"))
        p.fill_circle(760, 470, 420, make_radial_gradient(760, 470, 420, "#ffe2a0cc", "#ffc89044", "#ffc89010", "#ffc89000"))
        p.fill_circle(760, 470, 56, "#fff0c4")
    with Picture("skyraid/night.jpg", 1280, 720) as p:
        random = Random(1)
        p.fill_rect(0, 0, 1280, 720, make_vertical_gradient(0, 640, "#090a22", "#141a44", "#2c2a62"))
        for _ in range(220):
            p.fill_circle(
                random.uniform(0, 1280), random.uniform(0, 520), random.uniform(0.4, 1.2), f"#ffffff{random.randint(40, 170):02x}"
            )
        p.fill_circle(300, 140, 200, make_radial_gradient(300, 140, 200, "#aab8ff44", "#aab8ff11", "#aab8ff00"))
        p.fill_circle(300, 140, 34, "#dfe4ff")
        for x, y, radius in ((290, 128, 7), (312, 150, 9), (286, 154, 4)):
            p.fill_circle(x, y, radius, "#c0c7ee")


def write_parallax_layers():
    with Picture("skyraid/far.png", 1600, 640) as p:
        for seed, (x, y, scale) in enumerate(((140, 70, 1.2), (520, 230, 0.7), (860, 110, 0.9), (1290, 200, 1.4))):
            for _ in p.repeat_tiled(x, y, scale):
                draw_cloud(p, seed, make_vertical_gradient(-50, 0, "#ffffffd0", "#ffffffd0", "#d9e8f8c0"))
        draw_mountains(p, 14, 8, 640, 310, "#8ea3d2", "#3b478c55", "#cfdfee", "#ffffff")
        draw_mountains(p, 19, 12, 665, 195, "#6b93b8", "#2b467a55", "#a9cdd6", None)
    with Picture("skyraid/near.png", 1400, 160) as p:
        draw_hills(p, 6, (100, 420, 800, 1150))


def draw_propeller(p, x, y, radius):
    p.fill_ellipse(x, y, radius / 7, radius, "#ffffff88")
    p.fill_circle(x, y, radius / 6, "#ffd447", OUTLINE_COLOR)


def draw_wasp(p):
    p.fill("M 24 -4 L 33 -22 L 41 -22 L 40 0 Z", STEEL[1], OUTLINE_COLOR, 1.3)
    p.fill_ellipse(-6, -11, 11, 8, make_vertical_gradient(-19, -5, "#ffd9d0", "#ff5d47"), OUTLINE_COLOR, 1.3)
    hull = "M -36 0 C -36 -14 -10 -13 41 -3 L 41 2 C -10 15 -36 14 -36 0 Z"
    p.fill(hull, make_vertical_gradient(-12, 12, "#ffe27a", "#f2a92b", "#b8691c"), OUTLINE_COLOR, 1.3)
    with p.clip_to(hull):
        for x in (-38, 2, 18):
            p.fill_rect(x, -15, 9, 30, OUTLINE_COLOR)
    p.fill("M -20 3 L 6 3 L 16 21 L 4 21 Z", make_vertical_gradient(3, 21, *STEEL[:2]), OUTLINE_COLOR, 1.3)
    draw_propeller(p, -39, 0, 20)


def draw_dart(p):
    p.fill("M 34 -5 C 48 -6 58 -2 70 0 C 58 2 48 6 34 5 Z", make_horizontal_gradient(34, 70, "#ffffff", "#6fe0ff", "#6fe0ff00"))
    for side in (-1, 1):
        p.fill([(0, 0), (32, 19 * side), (42, 19 * side), (32, 0)], "#e5402f", OUTLINE_COLOR, 1.3)
    p.fill("M -45 0 C -20 -10 10 -9 37 -6 L 37 6 C 10 9 -20 10 -45 0 Z", make_vertical_gradient(-9, 9, *STEEL), OUTLINE_COLOR, 1.3)
    p.fill_ellipse(-14, -3, 10, 3.2, "#6fe0ff", OUTLINE_COLOR, 0.7)


def draw_balloon(p):
    p.stroke("M -17 12 L -6 30 M 17 12 L 6 30", OUTLINE_COLOR, 1.5)
    for spike in range(8):
        p.stroke([(0, 34), (15 * math.cos(spike * TAU / 8), 34 + 15 * math.sin(spike * TAU / 8))], OUTLINE_COLOR, 3)
    p.fill_circle(0, 34, 10, make_radial_gradient(-3, 30, 14, *STEEL), OUTLINE_COLOR)
    p.fill_circle(0, 34, 3, "#ff5d47")
    for radius, color in ((32, "#7d3fb8"), (22, "#f4e6ff"), (10, "#7d3fb8")):
        p.fill_ellipse(0, -13, radius, 31, color, OUTLINE_COLOR if radius == 32 else None, 1.3)
    p.fill_ellipse(0, -13, 32, 31, make_radial_gradient(-11, -25, 52, "#ffffff66", "#1b143000", "#1b143099"))


def draw_airship(p, width, height, ribs):
    """Draws a left-facing hull with fins."""
    x, y = width / 2, height / 2
    for side in (-1, 1):
        fin = [(x * 0.45, 0), (x * 0.78, y * 1.15 * side), (x * 1.06, y * 1.15 * side), (x * 0.95, 0)]
        p.fill(fin, make_vertical_gradient(-y, y, "#ff6a4c", "#a3202c"), OUTLINE_COLOR, 1.6)
    hull = f"M {-x} 0 C {-x} {-y * 1.45} {x * 0.55} {-y * 1.2} {x} 0 C {x * 0.55} {y * 1.2} {-x} {y * 1.45} {-x} 0 Z"
    p.fill(hull, make_vertical_gradient(-y, y, "#b9b2dc", *STEEL), OUTLINE_COLOR, 1.8)
    with p.clip_to(hull):
        p.fill_rect(-x, -y, width * 0.12, height, make_vertical_gradient(-y, y, "#ff8a6c", "#e5402f", "#7a1828"))
        for rib in range(ribs):
            at = -x * 0.76 + rib * width * 0.82 / ribs
            p.stroke(f"M {at} {-y} C {at - y * 0.2} {-y / 3} {at - y * 0.2} {y / 3} {at} {y}", "#1b143077", 1.5)
        for level in (-0.5, 0.5):
            p.stroke(f"M {-x} 0 C {-x * 0.7} {y * level * 1.5} {x * 0.5} {y * level * 1.2} {x} 0", "#1b143055", 1.2)


def draw_cabin(p, x, y, width, height):
    p.stroke([(x + 8, y + height * 0.65), (x - height * 0.7, y + height * 0.65)], OUTLINE_COLOR, height / 3.5)
    p.fill(
        [(x, y), (x + width, y), (x + width - height / 2, y + height), (x + 5, y + height)],
        make_vertical_gradient(y, y + height, "#d9a441", "#7a4a23"),
        OUTLINE_COLOR,
        1.4,
    )
    for left in range(int(x + 9), int(x + width - height * 0.7), int(height * 0.55)):
        p.fill_rect(left, y + height * 0.4, height * 0.3, height * 0.3, "#fff3b0")


def draw_gunship(p):
    draw_cabin(p, -42, 22, 72, 23)
    draw_propeller(p, 36, 38, 14)
    with p.apply_transform(0, -6):
        draw_airship(p, 176, 72, 6)
        p.fill("M -8 -16 L -24 3 L -13 3 L -19 18 L 0 -4 L -11 -4 Z", "#ffd447", OUTLINE_COLOR)


def write_boss():
    with Picture("skyraid/boss.png", 480, 320) as p, p.apply_transform(230, 160):
        draw_cabin(p, -120, 88, 210, 44)
        draw_propeller(p, 102, 118, 34)
        with p.apply_transform(0, 0, (1, -1)):
            draw_cabin(p, -120, 88, 120, 34)
        draw_airship(p, 430, 212, 9)
        for spoke in range(12):
            with p.apply_transform(-20, 0, angle=spoke * TAU / 12):
                p.fill([(40, -9), (66, 0), (40, 9)], "#d9a441", OUTLINE_COLOR, 1.2)
        p.fill_circle(-20, 0, 46, make_vertical_gradient(-46, 46, "#ffe27a", "#9a6423"), OUTLINE_COLOR, 1.6)
        p.fill_circle(-20, 0, 35, make_radial_gradient(-20, 0, 35, "#ffffff", "#ff9ad0", "#c2278f", "#4a1250"), OUTLINE_COLOR, 1.4)


def write_pickups():
    with Picture("skyraid/prizes.png", 48 * 4, 48) as p:
        with p.apply_transform(24, 24):
            p.fill_circle(0, 0, 11, make_vertical_gradient(-11, 11, "#fff3b0", "#f2a92b"), "#8a5216", 1.3)
            star = [((7.5, 3.2)[n % 2] * math.sin(n * TAU / 10), -(7.5, 3.2)[n % 2] * math.cos(n * TAU / 10)) for n in range(10)]
            p.fill(star, "#d9861c")
        for index, color in enumerate(("#2f9bff", "#ff4f6e", "#8a5cf0"), 1):
            with p.apply_transform(24 + 48 * index, 24):
                p.fill_circle(0, 0, 21, "#ffffff", OUTLINE_COLOR, 1.2)
                p.fill_circle(0, 0, 18, color)
                if index == 1:
                    p.stroke("M -9 -8 L -2 0 L -9 8 M 2 -8 L 9 0 L 2 8", "#ffffff", 4)
                elif index == 2:
                    p.fill("M 0 12 C -22 -3 -7 -17 0 -5 C 7 -17 22 -3 0 12 Z", "#ffffff")
                else:
                    p.stroke("M 2 -3 L 7 -9", "#ffffff", 4)
                    p.fill_circle(-2, 3, 9.5, OUTLINE_COLOR, "#ffffff")
                    p.fill_circle(9, -11, 3, "#ffd447")


def write_sprites():
    with Picture("skyraid/plane.png", 112, 54) as p, p.apply_transform(1, 0, 0.55):
        draw_airplane(p)
    with Picture("skyraid/foes.png", 200 * 4, 120) as p:
        for index, foe in enumerate((draw_wasp, draw_dart, draw_balloon, draw_gunship)):
            with p.apply_transform(100 + 200 * index, 60):
                foe(p)
    with Picture("skyraid/shot.png", 34, 10) as p:
        p.fill("M 0 5 C 16 1 32 -2 33 5 C 32 12 16 9 0 5 Z", make_horizontal_gradient(0, 34, "#ff7a2a00", "#ffb02a", "#ffffff"))
    with Picture("skyraid/bullet.png", 12, 12) as p:  # White, to be tinted, as is the next.
        p.fill_circle(6, 6, 5.6, "#2a1030")
        p.fill_circle(6, 6, 4.4, make_radial_gradient(6, 6, 4.4, "#ffffff", "#ffffff", "#c8c8c8"))
    with Picture("skyraid/puff.png", 48, 48) as p:
        p.fill_circle(24, 24, 23, make_radial_gradient(24, 24, 23, "#ffffff", "#ffffff", "#ffffffdd", "#ffffff00"))


if __name__ == "__main__":
    for paint in (write_skies, write_parallax_layers, write_boss, write_pickups, write_sprites):
        paint()
