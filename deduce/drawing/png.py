"""A picture as PNG, alone or over the player's screenshot. Only this drawing needs Pillow."""

import io
import re
import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from deduce.drawing.picture import SIGNATURE, Picture
from deduce.drawing.shapes import MARGIN, PAPER, SIDE, Polygon, Sheet, Square, Text

# Pillow does not smooth edges, so a picture is drawn large, for as long as memory allows.
_ZOOM, _MOST_PIXELS = 2, 40_000_000


def as_png(
    picture: Picture,
    screenshot: Image.Image | None = None,
    box: tuple[float, float, float, float] | None = None,
) -> bytes:
    """With a screenshot, the marks go over the cells in its `box`, and the legend below it."""
    sheet = Sheet(picture, over_screenshot=screenshot is not None)
    zoom = _ZOOM if sheet.width * sheet.height * _ZOOM**2 <= _MOST_PIXELS else 1
    image = Image.new("RGBA", (sheet.width * zoom, sheet.height * zoom))
    _paint(image, sheet, zoom)
    if screenshot is not None and box is not None:
        rows, cols = picture.view.shape
        cells = MARGIN, MARGIN, MARGIN + cols * SIDE, MARGIN + rows * SIDE
        image = _over(screenshot, box, image, [zoom * edge for edge in cells])
    paper = Image.new("RGB", image.size, PAPER)
    paper.paste(image, mask=image)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", SIGNATURE)
    paper.save(data := io.BytesIO(), "PNG", pnginfo=notes)
    return data.getvalue()


def _paint(image: Image.Image, sheet: Sheet, zoom: int) -> None:
    draw = ImageDraw.Draw(image)
    for shape in sheet.shapes:
        match shape:
            case Square(x, y, side, fill, stroke, width):
                edges = x - width / 2, y - width / 2, x + side + width / 2, y + side + width / 2
                left, top, right, bottom = (round(edge * zoom) for edge in edges)
                draw.rectangle(
                    (left, top, right - 1, bottom - 1), fill, stroke, round(width * zoom)
                )
            case Polygon(points, fill, stroke, width):
                corners = [(x * zoom, y * zoom) for x, y in points]
                if fill:
                    draw.polygon(corners, fill)
                draw.line([*corners, *corners[:2]], stroke, round(width * zoom), "curve")
            case Text(x, y, text, size, ink, starts):
                anchor = "lm" if starts else "mm"
                # Pillow's own font has no accents, and a region's name may.
                bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
                draw.text((x * zoom, y * zoom), bare, ink, _font((size + 1) * zoom), anchor)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _over(
    screenshot: Image.Image,
    box: tuple[float, float, float, float],
    drawn: Image.Image,
    cells: list[int],
) -> Image.Image:
    """The screenshot with the `cells` of the drawing fitted to the box, and its footer below."""
    left, top, right, bottom = map(round, box)
    marks = drawn.crop((cells[0], cells[1], cells[2], cells[3]))
    marks = marks.resize((right - left, bottom - top), Image.Resampling.LANCZOS)
    footer = drawn.crop((0, cells[3], drawn.width, drawn.height))
    scale = min(max(screenshot.width / 1600, 0.5), screenshot.width / footer.width, 1)
    size = round(footer.width * scale), max(round(footer.height * scale), 1)
    image = Image.new("RGBA", (screenshot.width, screenshot.height + size[1]))
    image.paste(screenshot)
    image.alpha_composite(marks, (left, top))
    image.paste(footer.resize(size, Image.Resampling.LANCZOS), (0, screenshot.height))
    return image
