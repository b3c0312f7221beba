"""Writes the images in this directory, with Pillow. Each is 32 x 16, in quadrants of red, green, blue and white."""

from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]


def make_quadrants(colors, mode="RGB"):
    image = Image.new(mode, (32, 16))
    for i, color in enumerate(colors):
        x, y = i % 2 * 16, i // 2 * 8
        image.paste(color, (x, y, x + 16, y + 8))
    return image


rgb = make_quadrants(COLORS)
indexed = rgb.quantize(4)
rgb.save(HERE / "rgb.png")
indexed.save(HERE / "indexed.png", bits=2)
indexed.save(HERE / "interlaced.gif", interlace=True)
rgb.save(HERE / "rgb.bmp")
indexed.save(HERE / "indexed.bmp")
rgb.save(HERE / "lossless.webp", lossless=True)
rgb.save(HERE / "lossy.webp", quality=100)
rgb.save(HERE / "baseline.jpg", quality=98, subsampling=0)
rgb.save(HERE / "progressive.jpg", quality=98, subsampling=0, progressive=True)
rgb.convert("CMYK").save(HERE / "cmyk.jpg", quality=98)

# Each is stored so that its EXIF orientation restores the original.
T = Image.Transpose
transpositions = [T.FLIP_LEFT_RIGHT, T.ROTATE_180, T.FLIP_TOP_BOTTOM, T.TRANSPOSE, T.ROTATE_90, T.TRANSVERSE, T.ROTATE_270]
for orientation, transposition in enumerate(transpositions, 2):
    exif = Image.Exif()
    exif[0x112] = orientation
    rgb.transpose(transposition).save(HERE / f"orientation-{orientation}.jpg", quality=98, subsampling=0, optimize=True, exif=exif)

# In the animations, only one quadrant shows at a time.
TRANSPARENT = (0, 0, 0, 0)
frames = [make_quadrants([(*c, 255) if i == n else TRANSPARENT for i, c in enumerate(COLORS)], "RGBA") for n in range(3)]
animation_options = {"save_all": True, "append_images": frames[1:], "duration": [1000, 50, 50]}
frames[0].save(HERE / "animated.gif", disposal=2, loop=1, **animation_options)
frames[0].save(HERE / "animated.webp", lossless=True, loop=2, **animation_options)
