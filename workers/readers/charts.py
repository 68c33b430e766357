"""A chart in a Word or PowerPoint file, as a table of the figures that it draws."""

from collections import defaultdict
from html import escape

from lxml import etree
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from workers.readers.cell_formats import formatted

Column = dict[int, str]  # by the number of its point


def chart_html(root: etree._Element) -> str:
    """Empty if the chart keeps no figures. Series share a table if they share their categories."""
    axes = {_value(axis, "axId"): axis for axis in root.iterfind("{*}chart/{*}plotArea/*[{*}scaling]")}
    tables: dict[tuple[str, tuple[tuple[int, str], ...]], list[tuple[str, Column]]] = defaultdict(list)
    from_1904 = _value(root, "date1904") in ("1", "true")
    for plot in root.iterfind("{*}chart/{*}plotArea/*[{*}ser]"):
        across, up, *_ = [*(axes.get(one.get("val")) for one in plot.iterfind("{*}axId")), None, None]
        corner, unit = _title(across), _title(up)
        for series in plot.iterfind("{*}ser"):
            name = " ".join(one.text or "" for one in series.iterfind("{*}tx//{*}v"))
            name = f"{name} ({unit})" if name and unit and name != unit else name or unit
            stated = _stated_format(series.find("{*}dLbls"), plot.find("{*}dLbls"))
            values = _column(_child(series, "val", "yVal"), from_1904, stated, _stated_format(up))
            labels = _column(_child(series, "cat", "xVal"), from_1904, _stated_format(across))
            sizes = _column(_child(series, "bubbleSize"), from_1904)
            if values:
                values |= {at: f"{values[at]} ({size})" for at, size in sizes.items() if at in values}
                tables[corner, tuple(labels.items())].append((name, values))
    title = _title(root.find("{*}chart"))
    return "".join(
        table_html(title, _rows(corner, dict(labels), columns))
        for (corner, labels), columns in tables.items()
    )


def table_html(title: str, rows: list[list[str]]) -> str:
    """The first row is the header."""
    cells = (
        "".join(f"<{'td' if index else 'th'}>{escape(text)}" for text in row)
        for index, row in enumerate(rows)
    )
    return f"<table><caption>{escape(title)}</caption><tr>{'<tr>'.join(cells)}</table>"


def _rows(corner: str, labels: Column, columns: list[tuple[str, Column]]) -> list[list[str]]:
    points = sorted({at for _, values in columns for at in values})
    return [
        [corner, *(name for name, _ in columns)],
        *(
            [labels.get(at, "" if labels else str(at + 1)), *(values.get(at, "") for _, values in columns)]
            for at in points
        ),
    ]


def _column(source: etree._Element | None, from_1904: bool, stated: str = "", fallback: str = "") -> Column:
    if source is None:
        return {}
    if levels := source.findall(".//{*}lvl"):
        return _grouped([_column(level, from_1904) for level in levels])
    own = source.findtext(".//{*}formatCode", "General")
    usual = stated or (fallback if own == "General" else own) or own
    are_numbers = next(source.iter("{*}numCache", "{*}numLit"), None) is not None
    return {
        int(point.get("idx")): _shown(text, point.get("formatCode", usual), from_1904)
        if are_numbers
        else text
        for point in source.iter("{*}pt")
        if (text := point.findtext("{*}v", "")) not in ("", "#N/A")
    }


def _grouped(levels: list[Column]) -> Column:
    """An outer category, such as a year, is stored only with the first point that it spans."""
    labels, outer = {}, [""] * len(levels)
    for at in sorted({at for level in levels for at in level}):
        outer = [level.get(at, before) for level, before in zip(levels, outer, strict=True)]
        labels[at] = " ".join(reversed(outer)).strip()
    return labels


def _shown(text: str, number_format: str, from_1904: bool) -> str:
    try:
        number = float(text)
    except ValueError:
        return text
    if is_date_format(number_format):
        return formatted(from_excel(number, MAC_EPOCH if from_1904 else WINDOWS_EPOCH), number_format)
    return formatted(number, number_format)


def _stated_format(*holders: etree._Element | None) -> str:
    """The first that is not taken from the chart's sheet."""
    found = (one for holder in holders if holder is not None for one in holder.iterfind("{*}numFmt"))
    codes = (one.get("formatCode", "") for one in found if one.get("sourceLinked") not in ("1", "true"))
    return next((code for code in codes if code != "General"), "")


def _title(holder: etree._Element | None) -> str:
    if holder is None or (title := holder.find("{*}title/{*}tx")) is None:
        return ""
    lines = (
        "".join(one.text or " " for one in line.iter("{*}t", "{*}v", "{*}br"))
        for line in title.iter("{*}p", "{*}pt")
    )
    return " ".join(lines).strip()


def _child(element: etree._Element, *names: str) -> etree._Element | None:
    return next(element.iterchildren(*(f"{{*}}{name}" for name in names)), None)


def _value(element: etree._Element, name: str) -> str:
    return "" if (child := _child(element, name)) is None else child.get("val", "1")
