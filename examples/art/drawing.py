"""Drawing helpers over pycairo, for the scripts that generate the examples' images."""

import math
from contextlib import contextmanager
from pathlib import Path

import cairo
from PIL import Image

ASSETS = Path(__file__).resolve().parent.parent / "assets"
TAU = 2 * math.pi


def parse_color(color):
    """Returns [r, g, b, a] in [0, 1] for `color`, which is "#rrggbb" or "#rrggbbaa"."""
    return [int((color + "ff")[at : at + 2], 16) / 255 for at in (1, 3, 5, 7)]


def add_color_stops(gradient, colors):
    for index, color in enumerate(colors):
        gradient.add_color_stop_rgba(index / (len(colors) - 1), *parse_color(color))
    return gradient


def make_vertical_gradient(top, bottom, *colors):
    return add_color_stops(cairo.LinearGradient(0, top, 0, bottom), colors)


def make_horizontal_gradient(left, right, *colors):
    return add_color_stops(cairo.LinearGradient(left, 0, right, 0), colors)


def make_radial_gradient(x, y, radius, *colors):
    return add_color_stops(cairo.RadialGradient(x, y, 0, x, y, radius), colors)


def make_periodic_curve(random, period, *parts):
    """Returns a function of x with `period`: a sum of sines, each given in `parts` as (cycles, amplitude)."""
    phases = [random.uniform(0, TAU) for _ in parts]
    return lambda x: sum(h * math.sin(TAU * n * x / period + p) for (n, h), p in zip(parts, phases))


class Picture:
    """A context manager that saves the image on exit. Shapes are SVG paths of absolute M, L, C and Z, or lists of points."""

    def __init__(self, name, width, height):
        self.name, self.width, self.height = name, width, height
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
        self.c = cairo.Context(self.surface)
        self.c.set_line_join(cairo.LINE_JOIN_ROUND)
        self.c.set_line_cap(cairo.LINE_CAP_ROUND)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        path = ASSETS / self.name
        path.parent.mkdir(parents=True, exist_ok=True)
        image = Image.frombuffer("RGBA", (self.width, self.height), bytes(self.surface.get_data()), "raw", "BGRa")
        if path.suffix == ".jpg":
            image.convert("RGB").save(path, quality=92, subsampling=0)
        else:
            image.save(path, optimize=True)

    def build_path(self, shape):
        self.c.new_path()
        if not isinstance(shape, str):
            for point in shape:
                self.c.line_to(*point)
            return
        for letter in "MLCZ":
            shape = shape.replace(letter, f"|{letter} ")
        calls = {"M": self.c.move_to, "L": self.c.line_to, "C": self.c.curve_to, "Z": self.c.close_path}
        for letter, *numbers in (step.split() for step in shape.split("|")[1:]):
            calls[letter](*map(float, numbers))

    def set_paint(self, paint):
        self.c.set_source(cairo.SolidPattern(*parse_color(paint)) if isinstance(paint, str) else paint)

    def fill_current_path(self, paint, edge=None, width=1):
        if edge:
            self.set_paint(edge)
            self.c.set_line_width(2 * width)
            self.c.stroke_preserve()
        self.set_paint(paint)
        self.c.fill()

    def fill(self, shape, paint, edge=None, width=1):
        self.build_path(shape)
        self.fill_current_path(paint, edge, width)

    def stroke(self, shape, paint, width=1):
        self.build_path(shape)
        self.set_paint(paint)
        self.c.set_line_width(width)
        self.c.stroke()

    def build_ellipse_path(self, x, y, radius_x, radius_y):
        self.c.new_path()
        with self.apply_transform(x, y, (radius_x, radius_y)):
            self.c.arc(0, 0, 1, 0, TAU)

    def fill_ellipse(self, x, y, radius_x, radius_y, paint, edge=None, width=1):
        self.build_ellipse_path(x, y, radius_x, radius_y)
        self.fill_current_path(paint, edge, width)

    def fill_circle(self, x, y, radius, paint, edge=None, width=1):
        self.fill_ellipse(x, y, radius, radius, paint, edge, width)

    def fill_rect(self, x, y, width, height, paint):
        self.fill([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], paint)

    def fill_below_curve(self, curve, paint):
        """Fills the area between `curve` and the bottom edge."""
        top = [(x, curve(x)) for x in range(-4, self.width + 5, 2)]
        self.fill([*top, (self.width + 4, self.height), (-4, self.height)], paint)

    @contextmanager
    def apply_transform(self, x, y, scale=1, angle=0):
        self.c.save()
        self.c.translate(x, y)
        self.c.rotate(angle)
        self.c.scale(*(scale if isinstance(scale, tuple) else (scale, scale)))
        yield
        self.c.restore()

    @contextmanager
    def clip_to(self, shape):
        self.c.save()
        self.build_path(shape)
        self.c.clip()
        yield
        self.c.restore()

    def repeat_tiled(self, x, y, scale=1, both_ways=False):
        """Yields once per wrapped copy of (`x`, `y`) that a seamlessly tiling image needs."""
        for shift_y in (-self.height, 0, self.height) if both_ways else (0,):
            for shift_x in (-self.width, 0, self.width):
                with self.apply_transform(x + shift_x, y + shift_y, scale):
                    yield
