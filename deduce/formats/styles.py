"""The steps of a reading, in order. To add a style, add a step here or a way to one.

A step yields every way to go on that is plausible, each with its doubt and its note, and never
chooses among them. What it leaves as it is, it yields as it is.
"""

from deduce.formats import cells, headers, labels, lists, margins, markup, shapes
from deduce.formats.lines import Line
from deduce.formats.passages import Sorted, sort_lines
from deduce.formats.readings import Options, Step

# From the rows of a list, which have nothing around them, to a rectangle of symbols.
CELLS: tuple[Step, ...] = (cells.parted, shapes.rectangle)

# From the lines of a passage to the same, working inwards.
MARGINS_AND_CELLS: tuple[Step, ...] = (
    margins.rows_on_one_line,
    margins.prefix,
    margins.frame,
    margins.comments,
    margins.title,
    headers.header,
    margins.drawn_rules,
    margins.rules_like_rows,
    labels.labels_above,
    labels.labels_below,
    labels.labels_on_left,
    labels.labels_on_right,
    *CELLS,
)


def boards_in(text: str, options: Options) -> tuple[Sorted, Options, tuple[Step, ...]]:
    """The passages of a text, the options under which they are read, and the steps for them."""
    if "\0" in text:
        raise Line(1, text).error_at(text.index("\0"), repr("\0"), "text")
    text = lists.with_yaml_in_brackets(markup.without_markup(text))
    if options.format == "list" or (not options.format and lists.holds_list(text)):
        return lists.sort_lists(text), options._replace(format="list"), CELLS
    text, named = markup.with_stand_ins(text, options.named)
    return sort_lines(text, named), options._replace(named=named), MARGINS_AND_CELLS
