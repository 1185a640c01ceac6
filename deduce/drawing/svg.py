"""A picture as SVG."""

from deduce.drawing.picture import MOST_CELLS, Picture


class Svg(str):
    """SVG text that draws itself in Jupyter."""

    def _repr_svg_(self) -> str:
        return str(self)


def as_svg(picture: Picture) -> Svg:
    # Every result can draw itself, and most never do, so these load only now.
    from xml.etree import ElementTree

    from deduce.drawing.shapes import PAPER, Polygon, Sheet, Square, Text

    def element(tag: str, /, **attributes: object) -> ElementTree.Element:
        spelled = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        return ElementTree.Element(tag, spelled)

    sheet = Sheet(picture)
    size = {"width": sheet.width, "height": sheet.height}
    root = element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        font_family="sans-serif",
        **size,
        viewBox=f"0 0 {sheet.width} {sheet.height}",
    )
    root.append(element("rect", width="100%", height="100%", fill=PAPER))
    for shape in sheet.shapes:
        match shape:
            case Square(x, y, side, fill, stroke, width):
                paint = {"fill": fill or "none", "stroke": stroke, "stroke_width": width}
                root.append(element("rect", x=x, y=y, width=side, height=side, **paint))
            case Polygon(points, fill, stroke, width):
                corners = " ".join(f"{x},{y}" for x, y in points)
                paint = {"fill": fill or "none", "stroke": stroke, "stroke_width": width}
                root.append(element("polygon", points=corners, **paint))
            case Text(x, y, text, font_size, ink, starts):
                font = {"font_size": font_size, "text_anchor": "start" if starts else "middle"}
                root.append(element("text", x=x, y=y + 0.35 * font_size, fill=ink, **font))
                root[-1].text = text
    return Svg(ElementTree.tostring(root, encoding="unicode"))


def for_notebook(picture: Picture) -> str | None:
    """None makes Jupyter fall back on the repr."""
    return str(as_svg(picture)) if picture.view.size <= MOST_CELLS else None
