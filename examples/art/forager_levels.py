"""Draws forager's tiles and scenery, and lays out its three levels as Tiled maps."""

import math
import random

from forager_sprites import OUTPUT_DIRECTORY, add_outline
from PIL import Image, ImageColor, ImageDraw

ROW_COUNT = 22
THEMES = {
    "meadow": dict(sky="#5fb0ef #d8f3f0", far="#9fd3d0", near="#6bb59c", glow="#ffffff", grass="#b6e465 #6fbf4a #3e8a48",
                   soil="#9a6540 #7d4e38 #56342e #b98556", leaves="#2f7a4d #4c9f4a #86c95a", water="#4aa8e8"),
    "amber": dict(sky="#7a5aa6 #ffc48a", far="#d98f86", near="#a9636c", glow="#ffe9c4", grass="#ffd36a #e8952e #b5562e",
                  soil="#7d5248 #633f40 #412a36 #9c6c54", leaves="#9c3738 #d4602f #f5a23c", water="#6a7fd0"),
    "hollow": dict(sky="#0d1030 #2c4a78", far="#263d68", near="#1b2b50", glow="#e4f4ff", grass="#8af5d8 #35b8a8 #23728a",
                   soil="#4a4470 #3a3559 #25223e #655e90", leaves="#1d4560 #276a7c #45a0a0", water="#3a5cc8"),
}
SLOPES = {"/": "0,16 16,0 16,16", "\\": "0,0 16,16 0,16"}


def sample_noise(x, y):
    return random.Random(x % 32 * 64 + y % 32).random()


class Level:
    """Builds a level from left to right. `ahead` is in cells from the cursor, and `above` is in cells above the ground."""

    def __init__(self, name, title, music, light="#ffffff"):
        self.name, self.title, self.music, self.light = name, title, music, light
        self.theme = {key: value.split() for key, value in THEMES[name].items()}
        self.cells, self.objects, self.x, self.top = {}, [], 0, 17

    def add_column(self, slope=None):
        self.cells.update({(self.x, y): "#" for y in range(self.top, ROW_COUNT)})
        if slope:
            self.cells[self.x, self.top - 1] = slope
        self.x += 1

    def add_flat_ground(self, length, rise=0):
        self.top -= rise
        for _ in range(length):
            self.add_column()
        return self

    def add_upward_slope(self, length):
        for _ in range(length):
            self.add_column("/")
            self.top -= 1
        return self

    def add_downward_slope(self, length):
        for _ in range(length):
            self.top += 1
            self.add_column("\\")
        return self

    def add_pond(self, length):
        self.cells.update({(self.x + n, y): "~" for n in range(length) for y in (ROW_COUNT - 2, ROW_COUNT - 1)})
        self.x += length
        return self

    def add_tiles(self, letter, ahead, above, length):
        self.cells.update({(self.x + ahead + n, self.top - above): letter for n in range(length)})
        return self

    def add_planks(self, ahead, above, length):
        return self.add_tiles("-", ahead, above, length)

    def add_thorns(self, ahead, length):
        return self.add_tiles("^", ahead, 1, length)

    def add_object(self, kind, ahead, above=0, **properties):
        self.objects.append((kind, (self.x + ahead) * 16 + 8, (self.top - above) * 16, properties))
        return self

    def add_mushrooms(self, ahead, *heights):
        for n, above in enumerate(heights):
            self.add_object("Mushroom", ahead + n, above)
        return self

    def is_solid(self, x, y):
        kind = self.cells.get((min(max(x // 16, 0), self.x - 1), min(y // 16, ROW_COUNT - 1)))
        return kind == "#" or (kind == "/" and x % 16 + y % 16 >= 15) or (kind == "\\" and y % 16 >= x % 16)

    def get_ground_color(self, x, y):
        """Returns the color of ground pixel (`x`, `y`): grass near the top, and darker soil at the sides."""
        grass, soil = self.theme["grass"], self.theme["soil"]
        depth = next((n for n in range(9) if not self.is_solid(x, y - n - 1)), 9)
        fringe = 4 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        if depth <= fringe:
            return grass[0 if depth < 2 else 1 if depth < fringe else 2]
        if depth == fringe + 1 or not (self.is_solid(x - 1, y) and self.is_solid(x + 1, y)):
            return soil[2]
        if not (self.is_solid(x - 3, y) and self.is_solid(x + 3, y)) or sample_noise(x // 2 * 2, y // 2 * 2) < 0.07:
            return soil[1]
        return soil[3] if sample_noise(x // 2 * 2, y) > 0.975 else soil[0]

    def make_ground_tile(self, column, row):
        """Returns the image and the tileset XML of the tile at (`column`, `row`)."""
        kind, image = self.cells[column, row], Image.new("RGBA", (16, 16))
        pen = ImageDraw.Draw(image)
        if kind == "~":
            return self.make_water_tile(0 if row == ROW_COUNT - 2 else None)
        if kind == "-":
            pen.rectangle((0, 0, 15, 5), "#2a1c2e")
            pen.rectangle((0, 1, 14, 4), "#a9683c")
            pen.line((0, 1, 14, 1), "#dba368")
            pen.point([(2, 3), (12, 3)], "#6e4030")
            return image, format_properties(one_way=True) + format_collider('width="16" height="6"/>')
        if kind == "^":
            for x, height in ((3, 9), (8, 12), (12, 8)):
                pen.polygon([(x - 2, 14), (x, 15 - height), (x + 2, 14)], "#8a3a6a")
                pen.line((x, 15 - height, x, 18 - height), "#fff8ec")
            return add_outline(image), format_properties(solid=False, hurts=True)
        for y in range(16):
            for x in range(16):
                if self.is_solid(column * 16 + x, row * 16 + y):
                    pen.point((x, y), self.get_ground_color(column * 16 + x, row * 16 + y))
        return image, format_collider(f'><polygon points="{SLOPES[kind]}"/></object>') if kind in SLOPES else ""

    def make_water_tile(self, phase):
        image = Image.new("RGBA", (16, 16))
        pen = ImageDraw.Draw(image)
        for x in range(16):
            top = -2 if phase is None else 4 + round(1.3 * math.sin((x / 16 + phase / 4) * math.tau))
            pen.line((x, top, x, 15), self.theme["water"][0] + "e0")
            pen.point((x, top), "#e8f8ff")
        return image, format_properties(solid=False, hurts=True)

    def make_plant_tile(self, seed):
        chance, image = random.Random(seed), Image.new("RGBA", (16, 16))
        pen = ImageDraw.Draw(image)
        for n in range(5):
            x, height = chance.randint(2, 13), chance.randint(2, 7)
            tip = (x + chance.randint(-1, 1), 15 - height)
            pen.line((x, 15, *tip), self.theme["grass"][1 + n % 2])
            if seed % 2 and height > 4:
                pen.ellipse((tip[0] - 1, tip[1] - 1, tip[0] + 1, tip[1] + 1), chance.choice(["#fff8ec", "#ffb0d0", "#c8d4ff"]))
                pen.point(tip, "#ffd84a")
        return image, ""

    def make_tree_image(self, seed):
        chance, image = random.Random(seed), Image.new("RGBA", (80, 104))
        pen = ImageDraw.Draw(image)
        soil = self.theme["soil"]
        pen.polygon([(36, 40), (44, 40), (44, 94), (50, 103), (30, 103), (35, 94)], soil[2])
        pen.polygon([(40, 40), (43, 40), (43, 95), (46, 103), (41, 103)], soil[1])
        blobs = [(40 + 24 * math.cos(n * 2.4) * (n / 15) ** 0.5, 38 + 21 * math.sin(n * 2.4) * (n / 15) ** 0.5) for n in range(16)]
        for x, y in sorted(blobs, key=lambda blob: -blob[1]):
            radius = chance.randint(10, 14)
            for shade, color in enumerate(self.theme["leaves"][: 3 if y < 42 else 2]):
                r, cx, cy = radius - shade * 3.5, x + shade * 1.5, y - shade * 2.5
                pen.ellipse((cx - r, cy - r, cx + r, cy + r), color)
        return image

    def make_sky_image(self):
        top, bottom = (ImageColor.getrgb(color) for color in self.theme["sky"])
        image, chance = Image.new("RGB", (384, 216)), random.Random(2)
        pen, glow = ImageDraw.Draw(image), self.theme["glow"][0]
        for band in range(18):
            pen.rectangle((0, band * 12, 383, band * 12 + 11), tuple(round(a + (b - a) * min(band / 13, 1)) for a, b in zip(top, bottom)))
        if self.name == "hollow":
            pen.point([(chance.randrange(384), chance.randrange(140)) for _ in range(90)], glow)
        if self.name != "meadow":
            pen.ellipse((284, 30, 312, 58) if self.name == "hollow" else (270, 72, 318, 120), glow)
            return image
        for x, y in ((50, 44), (190, 70), (310, 34)):
            for dx, r in ((-18, 7), (-6, 13), (10, 10), (22, 6)):
                pen.pieslice((x + dx - r, y - r, x + dx + r, y + r), 180, 360, glow)
        return image

    def make_hills_image(self, key, base, firs):
        image, chance = Image.new("RGBA", (384, 260)), random.Random(base)
        pen, color = ImageDraw.Draw(image), self.theme[key][0]

        def height(x):
            return base + sum(size * math.sin(x / 384 * math.tau * n + base * n) for n, size in ((1, 14), (3, 8), (7, 2)))

        pen.polygon([(x, height(x)) for x in range(385)] + [(384, 260), (0, 260)], color)
        for _ in range(firs):
            place, tall = chance.randrange(384), chance.randint(16, 38)
            for x in (place - 384, place, place + 384):
                for tier in range(4):
                    y, half = height(x) - tall + tier * tall / 4.5, 3 + tier * tall / 16
                    pen.polygon([(x, y), (x + half, y + tall / 2.6), (x - half, y + tall / 2.6)], color)
        return image

    def save(self):
        name, chance, tileset = self.name, random.Random(self.name), {}

        def gid(image, about):
            return tileset.setdefault(image.tobytes(), (len(tileset) + 1, image, about))[0]

        frames = "".join(f'<frame tileid="{n}" duration="180"/>' for n in range(4))
        for phase in range(4):
            image, about = self.make_water_tile(phase)
            gid(image, about + (f"<animation>{frames}</animation>" if phase == 0 else ""))
        ground = {cell: gid(*self.make_ground_tile(*cell)) for cell in self.cells}
        lawn = [(x, y - 1) for (x, y), kind in self.cells.items() if kind == "#" and (x, y - 1) not in self.cells]
        plants = {cell: gid(*self.make_plant_tile(chance.randrange(6))) for cell in lawn if chance.random() < 0.6}
        roomy = [(x, y) for x, y in lawn if (x - 1, y) in lawn and (x + 1, y) in lawn]
        trees = [
            f'<object id="{900 + n}" gid="{1001 + n % 2}" x="{x * 16 - 32}" y="{y * 16 + 18 + chance.randrange(20)}" width="80" height="104"/>'
            for n, (x, y) in enumerate(roomy[1::7])
        ]

        atlas = Image.new("RGBA", (256, (len(tileset) + 15) // 16 * 16))
        for number, image, _ in tileset.values():
            atlas.paste(image, ((number - 1) % 16 * 16, (number - 1) // 16 * 16))
        pictures = {
            "tiles": atlas,
            "sky": self.make_sky_image(),
            "far": self.make_hills_image("far", 125, 0),
            "near": self.make_hills_image("near", 165, 34),
            "tree-0": self.make_tree_image(0),
            "tree-1": self.make_tree_image(1),
        }
        (OUTPUT_DIRECTORY / name).mkdir(parents=True, exist_ok=True)
        for picture, image in pictures.items():
            image.save(OUTPUT_DIRECTORY / name / f"{picture}.png", optimize=True)

        def source(picture):
            return f'<image source="{picture}.png" width="{pictures[picture].width}" height="{pictures[picture].height}"/>'

        def scenery(picture, x, y, top):
            # Tiled measures parallax from the center of the view.
            return (f'<imagelayer name="{picture}" offsetx="-192" offsety="{top}" parallaxx="{x}" parallaxy="{y}" repeatx="1">'
                    f"{source(picture)}</imagelayer>")

        def layer(label, cells):
            rows = ",\n".join(",".join(str(cells.get((x, y), 0)) for x in range(self.x)) for y in range(ROW_COUNT))
            return f'<layer name="{label}" width="{self.x}" height="{ROW_COUNT}"><data encoding="csv">\n{rows}\n</data></layer>'

        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<map version="1.8" orientation="orthogonal" width="{self.x}" height="{ROW_COUNT}" tilewidth="16" tileheight="16">',
            format_properties(title=self.title, music=self.music, light=self.light),
            f'<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">{source("tiles")}',
            *(f' <tile id="{number - 1}">{about}</tile>' for number, _, about in tileset.values() if about),
            '</tileset>\n<tileset firstgid="1001" name="trees" tilewidth="80" tileheight="104" columns="0">',
            *(f' <tile id="{n}">{source(f"tree-{n}")}</tile>' for n in range(2)),
            '</tileset>\n<group name="Scenery">',
            scenery("sky", 0, 0, -108), scenery("far", 0.15, 0.1, -92), scenery("near", 0.4, 0.25, -56),
            '<objectgroup name="Trees">', *trees, "</objectgroup>", layer("Plants", plants), "</group>",
            '<objectgroup name="Things">',
            *(f' <object id="{n}" type="{kind}" x="{x:g}" y="{y:g}">{format_properties(**more)}<point/></object>'
              for n, (kind, x, y, more) in enumerate(self.objects, 1)),
            "</objectgroup>", layer("Ground", ground), "</map>\n",
        ]
        (OUTPUT_DIRECTORY / name / "level.tmx").write_text("\n".join(lines))


def format_properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    items = (f'<property name="{key}" type="{kinds[type(value)]}" value="{str(value).lower() if isinstance(value, bool) else value}"/>'
             for key, value in values.items())
    return f"<properties>{''.join(items)}</properties>" if values else ""


def format_collider(shape):
    return f'<objectgroup><object id="1" x="0" y="0" {shape}</objectgroup>'


# Rafts and bees oscillate: `across` and `up` are the path offset in cells, and `seconds` is the period.

m = Level("meadow", "MOSSY MEADOW", "day.ogg")
m.add_object("Start", 3).add_mushrooms(7, 0, 0, 0).add_flat_ground(12).add_upward_slope(2).add_mushrooms(
    1, 0, 2, 2, 0
).add_flat_ground(6).add_downward_slope(2)
m.add_object("Snail", 5).add_mushrooms(4, 3, 3).add_flat_ground(9).add_flat_ground(4, 2).add_planks(1, 2, 3).add_planks(
    5, 4, 3
).add_mushrooms(5, 4, 4, 4).add_object("Snail", 6).add_flat_ground(10)
m.add_downward_slope(2).add_flat_ground(3).add_mushrooms(0, 2, 3, 2).add_pond(3).add_object("Lantern", 2).add_flat_ground(5)
m.add_thorns(1, 2).add_mushrooms(1, 3, 3).add_flat_ground(6).add_object("Spring", 2).add_mushrooms(2, 5).add_mushrooms(
    2, 7
).add_flat_ground(4)
m.add_flat_ground(0, 5).add_object("Snail", 4).add_mushrooms(2, 0, 0, 0).add_flat_ground(8).add_downward_slope(4).add_flat_ground(3)
m.add_object("Raft", 1, 0, across=6, seconds=5).add_mushrooms(3, 1, 1, 1).add_pond(9).add_object("Lantern", 2).add_flat_ground(5)
m.add_upward_slope(2).add_object("Snail", 2).add_object("Bee", 6, 1, up=3, seconds=3).add_flat_ground(9).add_planks(
    1, 0, 3
).add_planks(6, 1, 3).add_mushrooms(6, 1, 1, 1).add_pond(11)
m.add_flat_ground(3).add_downward_slope(2).add_object("Snail", 3).add_object("Snail", 7).add_mushrooms(
    4, 3, 4, 3
).add_flat_ground(10).add_upward_slope(1).add_object("Home", 5).add_flat_ground(9).save()

a = Level("amber", "AMBER WOOD", "day.ogg")
a.add_object("Start", 3).add_flat_ground(7).add_upward_slope(3).add_object("Snail", 3).add_mushrooms(1, 0, 0).add_flat_ground(
    6
).add_mushrooms(0, 2, 3, 2).add_pond(3).add_flat_ground(3, -1).add_pond(3)
a.add_flat_ground(0, -1).add_thorns(4, 2).add_object("Bee", 8, 1, across=3, seconds=3).add_mushrooms(4, 3, 3).add_flat_ground(13)
a.add_object("Raft", 2, 0, up=6, seconds=5).add_mushrooms(2, 4).add_mushrooms(2, 8).add_pond(5).add_flat_ground(0, 6).add_object(
    "Lantern", 2
).add_flat_ground(5)
a.add_downward_slope(3).add_object("Snail", 2).add_flat_ground(5).add_downward_slope(3).add_thorns(2, 9).add_planks(
    2, 2, 2
).add_planks(6, 3, 2).add_planks(10, 2, 2).add_mushrooms(6, 3, 3).add_flat_ground(14)
a.add_object("Raft", 1, 0, across=4, seconds=4).add_object("Raft", 12, 1, across=-4, seconds=4).add_mushrooms(5, 3, 4, 4, 3).add_pond(14)
a.add_object("Lantern", 2).add_flat_ground(5).add_object("Spring", 1).add_planks(3, 6, 3).add_planks(8, 7, 3).add_planks(
    13, 6, 3
).add_mushrooms(8, 7, 7, 7).add_mushrooms(13, 6, 6, 6)
a.add_object("Snail", 5).add_object("Snail", 10).add_object("Bee", 12, 7, up=2, seconds=2).add_thorns(14, 2).add_flat_ground(
    18
).add_upward_slope(2).add_flat_ground(2)
a.add_object("Bee", 1, 0, up=4, seconds=3).add_pond(3).add_mushrooms(0, 0, 0).add_flat_ground(2).add_object(
    "Bee", 1, 4, up=-4, seconds=3
).add_pond(3).add_flat_ground(3).add_downward_slope(2)
a.add_object("Home", 6).add_flat_ground(10).save()

h = Level("hollow", "GLOWCAP HOLLOW", "night.ogg", "#6868a0")
h.add_object("Start", 3).add_mushrooms(6, 0, 0).add_flat_ground(9).add_pond(3).add_object("Spring", 1).add_mushrooms(
    2, 6, 7, 7
).add_flat_ground(2).add_pond(4).add_flat_ground(0, 4)
h.add_object("Snail", 3).add_flat_ground(6).add_planks(2, 0, 2).add_planks(7, 1, 2).add_planks(12, 0, 2).add_object(
    "Bee", 5, 1, up=3, seconds=2.5
).add_mushrooms(7, 1, 1)
h.add_object("Bee", 10, 4, up=-3, seconds=2.5).add_pond(16).add_object("Lantern", 1).add_flat_ground(4).add_downward_slope(4)
h.add_thorns(2, 2).add_thorns(7, 2).add_thorns(12, 2).add_object("Snail", 5).add_object("Snail", 10).add_mushrooms(
    2, 3, 3
).add_mushrooms(7, 3, 3).add_mushrooms(12, 3, 3).add_flat_ground(17)
h.add_object("Raft", 1, 0, across=5, up=4, seconds=5).add_object("Raft", 10, 4, across=6, seconds=5).add_object(
    "Bee", 13, 5, up=3, seconds=2
)
h.add_mushrooms(11, 5, 5).add_mushrooms(15, 5, 5).add_pond(18).add_flat_ground(0, 3).add_object("Lantern", 2).add_flat_ground(
    5
).add_downward_slope(3).add_flat_ground(2)
for _ in range(3):
    h.add_object("Spring", 0).add_mushrooms(2, 6, 6).add_flat_ground(1).add_pond(4)
h.add_object("Lantern", 2).add_flat_ground(5).add_upward_slope(3).add_object("Snail", 2).add_object("Snail", 5).add_object(
    "Bee", 1, 2, across=5, seconds=4
).add_flat_ground(8).add_upward_slope(2)
h.add_planks(1, 3, 3).add_mushrooms(1, 3, 3, 3).add_object("Home", 8).add_flat_ground(12).save()
