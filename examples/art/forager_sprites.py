"""Draws forager's sprites, font and panel. Sheets are written in Aseprite's JSON."""

import json
import math
from pathlib import Path

from PIL import Image, ImageDraw

OUTPUT_DIRECTORY = Path(__file__).resolve().parent.parent / "assets" / "forager"
OUTLINE_COLOR = "#2a1c2e"
COLORS = {
    "R": "#e5484d", "r": "#b02e48", "P": "#ff8a7a", "S": "#ffcfa3", "s": "#f0997a", "W": "#fff8ec", "w": "#d5c8c4",
    "B": "#4a86e0", "b": "#3458a8", "N": "#a9683c", "n": "#6e4030", "Y": "#ffd84a", "y": "#e8952e", "K": OUTLINE_COLOR,
    "G": "#b8d86a", "g": "#7fa84e", "V": "#b779d9", "v": "#7a4aa8", "C": "#cdf3ff", "D": "#5a5470",
}


def make_image_from_ascii(rows):
    rows = rows.split()
    image = Image.new("RGBA", (max(map(len, rows)), len(rows)))
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                pen.point((x, y), COLORS[letter])
    return image


def add_outline(image, color=OUTLINE_COLOR):
    alpha = image.getchannel("A")
    result = Image.new("RGBA", image.size)
    for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        result.paste(color, shift, alpha)
    result.alpha_composite(image)
    return result


def compose_frame(size, *parts):
    """Each of `parts` is an image or its ASCII rows, with its position."""
    image = Image.new("RGBA", size)
    for part, x, y in parts:
        image.alpha_composite(make_image_from_ascii(part) if isinstance(part, str) else part, (x, y))
    return add_outline(image)


def save_sheet(name, tags):
    """`tags` maps each tag to its direction and its frames, each with a duration in milliseconds."""
    frames, meta, x = [], [], 0
    everything = [image for _, shown in tags.values() for image, _ in shown]
    atlas = Image.new("RGBA", (sum(image.width for image in everything), max(image.height for image in everything)))
    for tag, (direction, shown) in tags.items():
        meta.append({"name": tag, "from": len(frames), "to": len(frames) + len(shown) - 1, "direction": direction})
        for image, duration in shown:
            left, top, right, bottom = box = image.getbbox()
            size = {"w": right - left, "h": bottom - top}
            atlas.paste(image.crop(box), (x, 0))
            frames.append({"filename": f"{name} {len(frames)}", "frame": {"x": x, "y": 0, **size}, "rotated": False,
                           "trimmed": True, "spriteSourceSize": {"x": left, "y": top, **size},
                           "sourceSize": {"w": image.width, "h": image.height}, "duration": duration})
            x += size["w"]
    atlas.crop(atlas.getbbox()).save(OUTPUT_DIRECTORY / f"{name}.png", optimize=True)
    lines = ",\n  ".join(map(json.dumps, frames))
    about = json.dumps({"image": f"{name}.png", "scale": "1", "frameTags": meta})
    (OUTPUT_DIRECTORY / f"{name}.json").write_text(f'{{"frames": [\n  {lines}\n ],\n "meta": {about}}}\n')


def make_hero_frame(legs, bob=0, hat=0, hand=(9, 18), blink=False):
    tips = ["...RR..... ...rRP.... ...rRRP...", "RRR....... .rRRPP.... ..rrRRP...", ".....R.... ....rP.... ...rRRP..."]
    cap = tips[hat] + " ..rrRRRP.. ..rRRRRP.. .rrRRRRRP. rrrRRRRRRR"
    face = f".WwSSS{'s' if blink else 'K'}SS. .WWSSSSSss .wWWWSWWW. ..wWWWWWW. ...wWWWW.. ....wWW..."
    return compose_frame((20, 25), (legs, 5, 21), ("NNNN NyNy nNnN .nn.", 2, 15 + bob), ("RW RR", 3, 13 + bob),
                 ("bBBBBBB bBBBBBB bBBBBBB bBBBBBB nnnYnnn bbBBBBb", 6, 15 + bob), (cap, 5, 5 + bob), (face, 5, 12 + bob),
                 ("SS", hand[0], hand[1] + bob))


STAND = "..b..b.... ..n..n.... ..nn.nn..."
STRIDES = [".b....b... nn.....nn. n.........", "..b..b.... .nn..n.... .....nn...", "...bb..... ..nnn..... ....nn....",
           "..b..b.... ..n...nn.. ..nn......"]
CAP = "...RRRR... .RRWWRRPR. RRRWWRRWRR RWRRRRRRRR rrrrrrrrrr ...wWWW... ...wWWW... ...wWWW..."


def make_snail_frame(stretch):
    shell = "..NNNN... .NyyyyN.. NyNNNyyN. NyNyNNyN. NyNyyyyN. nyyNNNNn. .nnnnnn.."
    return compose_frame((20, 14), ("G" * (13 + stretch) + " " + "g" * (13 + stretch), 2, 11),
                 ("K.K G.G GGG GGG GGg GGg", 12 + stretch, 6), (shell, 3, 5 - stretch % 2))


def make_bee_frame(up):
    body = "..YKYYK... .YYKYYKYY. DYYKYYKYKY .yyKyyKYYY ..yKyyKyy."
    return compose_frame((14, 14), (".CC.CC CCCCC. .CCC.." if up else "...... CCC.CC .CCCC.", 3, 4), (body, 2, 7))


def make_spring_frame(squash):
    cap = ("....VVVVVVVV.... ..VVVCCVVVVVVV.. .VVVVCCVVVVCCVV. VVCVVVVVVVVCCVVV VVVVVVVVCVVVVVVV .vvvvvvvvvvvvvv.")
    return compose_frame((20, 16), (" ".join(["wWWW"] * 5), 8, 11), (cap, 2, 5 + squash))


def make_lantern_frame(flame):
    glass = ["DD DD DD", "YW YY yY", "WY YY Yy"][flame].split()
    lamp = ".nn. nnnn " + " ".join(f"{'y' if flame else 'n'}{row}{'y' if flame else 'n'}" for row in glass) + " nnnn"
    return compose_frame((20, 28), (" ".join(["Nn"] * 24), 5, 4), ("NNNNNNNNN .......n.", 5, 4), (lamp, 11, 6))


def make_home_frame():
    image = Image.new("RGBA", (48, 52))
    pen = ImageDraw.Draw(image)
    pen.polygon([(10, 22), (37, 22), (38, 44), (43, 51), (4, 51), (9, 44)], COLORS["W"])
    pen.polygon([(10, 22), (14, 22), (13, 44), (10, 51), (4, 51), (9, 44)], COLORS["w"])
    pen.pieslice((1, 2, 46, 50), 180, 360, COLORS["R"])
    pen.rounded_rectangle((1, 24, 46, 28), 2, COLORS["r"])
    for x, y, r in ((12, 15, 3), (26, 9, 3), (36, 18, 3), (23, 19, 2)):
        pen.ellipse((x - r, y - r + 1, x + r, y + r - 1), COLORS["W"])
    pen.rounded_rectangle((17, 34, 29, 58), 6, COLORS["N"], COLORS["n"])
    pen.line((23, 35, 23, 51), COLORS["n"])
    pen.point((27, 44), COLORS["Y"])
    pen.ellipse((31, 32, 36, 37), COLORS["Y"], COLORS["n"])
    return compose_frame((48, 54), (image, 0, 1))


def make_platform_frame():
    rows = ["." + "G" * 46 + ".", "gGg" * 16, "N" * 48, "NNNNNNNn" * 6, "." + "n" * 46 + "."]
    return compose_frame((50, 8), (" ".join(rows), 1, 1))


# Five pixels wide and seven tall, with a row in each digit of base 32.
LETTERS = {
    "A": "ehhvhhh", "B": "uhhuhhu", "C": "ehggghe", "D": "uhhhhhu", "E": "vgguggv", "F": "vgguggg", "G": "ehgnhhe",
    "H": "hhhvhhh", "I": "e44444e", "J": "11111he", "K": "hikokih", "L": "ggggggv", "M": "hrllhhh", "N": "hpljhhh",
    "O": "ehhhhhe", "P": "uhhuggg", "Q": "ehhhlid", "R": "uhhuihh", "S": "fgge11u", "T": "v444444", "U": "hhhhhhe",
    "V": "hhhhaa4", "W": "hhhllrh", "X": "hha4ahh", "Y": "hha4444", "Z": "v1248gv", "0": "ehhhhhe", "1": "4c4444e",
    "2": "eh168gv", "3": "u11e11u", "4": "iiiv222", "5": "vgu11he", "6": "egguhhe", "7": "v122444", "8": "ehhehhe",
    "9": "ehhf11e", "/": "2244488", ":": "0400040", "!": "4444404", "?": "eh12404", ".": "0000004", ",": "0000048",
}


def write_font():
    image = Image.new("RGBA", (7 * len(LETTERS), 9))
    for n, rows in enumerate(LETTERS.values()):
        for y, row in enumerate(rows):
            for x in range(5):
                if int(row, 32) >> (4 - x) & 1:
                    image.putpixel((7 * n + 1 + x, 1 + y), (255, 255, 255, 255))
    return add_outline(image)


def write_panel():
    image = Image.new("RGBA", (12, 12))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 11, 11), 3, COLORS["N"], OUTLINE_COLOR)
    pen.rounded_rectangle((2, 2, 9, 9), 1, COLORS["n"])
    return image


def main():
    OUTPUT_DIRECTORY.mkdir(parents=True, exist_ok=True)
    hands = [(6, 18), (8, 19), (11, 18), (9, 19)]
    save_sheet(
        "hero",
        {
            "idle": (
                "forward",
                [
                    (make_hero_frame(STAND), 900),
                    (make_hero_frame(STAND, 1), 500),
                    (make_hero_frame(STAND), 700),
                    (make_hero_frame(STAND, blink=True), 120),
                ],
            ),
            "run": ("forward", [(make_hero_frame(legs, -(n == 0), n % 2, hands[n]), 85) for n, legs in enumerate(STRIDES)]),
            "jump": ("forward", [(make_hero_frame(STRIDES[0], -1, 1, (14, 15)), 100)]),
            "fall": ("forward", [(make_hero_frame(STRIDES[3], 0, 2, (15, 14)), 100)]),
        },
    )
    save_sheet(
        "things",
        {
            "Mushroom": (
                "pingpong",
                [(compose_frame((12, 14), (CAP, 1, 4 - round(2 * math.sin(n * 0.75)))), 180) for n in range(3)],
            ),
            "Snail": ("pingpong", [(make_snail_frame(n), 200) for n in range(3)]),
            "Bee": ("forward", [(make_bee_frame(True), 60), (make_bee_frame(False), 60)]),
            "Spring": ("forward", [(make_spring_frame(0), 100)]),
            "Spring used": (
                "forward",
                [
                    (make_spring_frame(4), 60),
                    (make_spring_frame(-3), 70),
                    (make_spring_frame(2), 70),
                    (make_spring_frame(-1), 70),
                    (make_spring_frame(0), 100),
                ],
            ),
            "Lantern": ("forward", [(make_lantern_frame(0), 100)]),
            "Lantern used": ("forward", [(make_lantern_frame(1), 160), (make_lantern_frame(2), 160)]),
            "Home": ("forward", [(make_home_frame(), 100)]),
            "Raft": ("forward", [(make_platform_frame(), 100)]),
        },
    )
    write_font().save(OUTPUT_DIRECTORY / "font.png", optimize=True)
    write_panel().save(OUTPUT_DIRECTORY / "panel.png", optimize=True)


if __name__ == "__main__":
    main()
