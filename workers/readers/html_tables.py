"""An HTML table as a grid of cells."""

from collections.abc import Callable
from dataclasses import replace

from lxml.html import HtmlElement

from workers.engine.text.draft import DraftBlock
from workers.engine.text.tables import Cell, table_blocks

_WIDEST_SPAN = 50
_LONGEST_REPEATED = 200  # characters, of a cell that spans rows


def is_layout(table: HtmlElement) -> bool:
    """Whether it only places things on the page, as in a text box or a newsletter's columns."""
    return (
        table.get("role") in ("presentation", "none")
        or all(len(row) < 2 for row in _rows(table))
        or bool(
            table.xpath("(./tr | ./*/tr)/td/*[self::table or self::h1 or self::h2 or self::h3][1]")
            and not table.xpath("(./tr | ./*/tr)/th")
        )
    )


def is_list(table: HtmlElement) -> bool:
    """Whether it is one column under a header or a caption."""
    has_title = table.xpath("./caption | (./tr | ./*/tr)[1]/th")
    return bool(has_title) and all(len(row) < 2 for row in _rows(table))


def blocks_of_table(table: HtmlElement, read: Callable[[HtmlElement], Cell]) -> list[DraftBlock]:
    rows = _rows(table)
    header_rows = next((index for index, row in enumerate(rows) if not _is_header(row)), 0)
    grid: list[list[Cell]] = []
    from_above: dict[int, tuple[int, Cell]] = {}  # by column: the last row that a cell reaches, and the cell
    for index, row in enumerate(rows):
        cells: list[Cell] = []
        for element in [*row, None]:
            while (above := from_above.get(len(cells))) and above[0] >= index:
                cells.append([replace(block) for block in above[1]])
            if element is None:
                break
            cell = read(element)
            for place in range(_span(element, "colspan")):
                shown = cell if not place or (index < header_rows and len(row) > 1) else []
                is_short = len(shown) == 1 and len(shown[0].text) <= _LONGEST_REPEATED
                from_above[len(cells)] = (index + _span(element, "rowspan") - 1, shown if is_short else [])
                cells.append(shown)
        grid.append(cells)
    return table_blocks(grid, header_rows)


def _rows(table: HtmlElement) -> list[list[HtmlElement]]:
    return [cells for row in table.xpath("./tr | ./*/tr") if (cells := row.findall("*"))]


def _is_header(row: list[HtmlElement]) -> bool:
    def is_marked(cell: HtmlElement) -> bool:
        plain = cell.xpath(".//text()[not(ancestor::b or ancestor::strong)]")
        return cell.tag == "th" or not "".join(plain).strip()

    return row[0].getparent().getparent().tag == "thead" or all(map(is_marked, row))


def _span(cell: HtmlElement, name: str) -> int:
    stated = cell.get(name, "")[:4]
    return min(max(int(stated), 1), _WIDEST_SPAN if name == "colspan" else 1_000) if stated.isdecimal() else 1
