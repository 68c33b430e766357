"""How well and how fast two versions are compared, beside difflib on the same text.

    python -m benchmarks.changes SET.jsonl [--prefix ID] [--half odd|even] [--only planted|formats|speed]

Each line of the set has an `id` and `documents`, whose first is a contract's text. Needs LibreOffice.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import cycle
from pathlib import Path
from random import Random

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from benchmarks.common import hardware
from summaries.core.changes.compare import compare
from summaries.core.changes.lines import line_for
from summaries.core.document import Document
from tests.changes.planting import missed, paragraphs_of, plant, restyled, unplanted
from workers.readers import read_file, read_text

WORDS_A_PAGE = 500
_LEVELS = (  # how a number is typed, and how Word writes it
    (r"\d+\. ", "decimal", "%1."),
    (r"\d+\.\d+\.? ", "decimal", "%1.%2"),
    (r"\([a-z]\) ", "lowerLetter", "(%3)"),
)
_TABLE = (
    ("Service", "Monthly fee", "Notice"),
    ("Hosting and backup", "$1,250.00", "30 days"),
    ("Support outside working hours, by telephone", "$400.00", "14 days"),
    ("Training", "$90.50", "7 days"),
)


def write_word(paragraphs: list[str], path: Path) -> None:
    """With automatic numbers and hyphens, a header, a numbered footer and a table."""
    document, w = docx.Document(), nsdecls("w")
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{form}"/>'
        f'<w:pPr><w:ind w:left="{720 * (at + 1)}" w:hanging="720"/></w:pPr></w:lvl>'
        for at, (_, kind, form) in enumerate(_LEVELS)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {w} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {w} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    document.settings.element.append(parse_xml(f"<w:autoHyphenation {w}/>"))
    section = document.sections[0]
    section.header.paragraphs[0].text = "Confidential. Execution version"
    footer = section.footer.paragraphs[0]
    footer.text = "Agreement, page "
    footer._p.append(parse_xml(f'<w:fldSimple {w} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    for text in paragraphs:
        level = next((at for at, (typed, *_) in enumerate(_LEVELS) if re.match(typed, text)), None)
        text = text if level is None else re.sub(_LEVELS[level][0], "", text, count=1)
        is_heading = text.startswith("#") or (text.isupper() and len(text) < 60)
        paragraph = document.add_paragraph(text.lstrip("# "), "Heading 2" if is_heading else None)
        paragraph.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
        if level is not None:
            number = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            number.get_or_add_ilvl().val, number.get_or_add_numId().val = level, 90
    table = document.add_table(len(_TABLE), 3, "Table Grid")
    for row, texts in zip(table.rows, _TABLE, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(str(path))


def difflib_changes(old: Document, new: Document) -> int:
    matcher = SequenceMatcher(None, old.text.split(), new.text.split())
    return sum(step[0] != "equal" for step in matcher.get_opcodes())


def score(name: str, old: Document, new: Document, planted: list, counts: Counter, verbose: bool) -> None:
    changes = compare(old, new).changes
    lost, extra = missed(planted, changes), unplanted(planted, changes)
    stale = [one for one in extra if one.aspects == ("reference",)]
    counts.update(planted=len(planted), found=len(planted) - len(lost))
    counts.update(references=len(stale), other=len(extra) - len(stale))
    if verbose:
        for line in [*(f"missed {one}" for one in lost), *(f"extra {line_for(one)}" for one in extra)]:
            print(f"  {name}: {line[:300]}")


def measure_planted(contracts: dict[str, list[str]], seeds: int, verbose: bool) -> None:
    counts: Counter = Counter()
    for name, paragraphs in contracts.items():
        old = read_text("\n\n".join(paragraphs))
        for seed in range(seeds):
            random = Random(f"{name} {seed}")
            edited, planted = plant(paragraphs, random)
            score(f"{name} {seed}", old, read_text(restyled(edited, random)), planted, counts, verbose)
    print(f"Text against rewrapped text, {len(contracts) * seeds} pairs: {dict(counts)}")


def measure_formats(contracts: dict[str, list[str]], verbose: bool) -> None:
    same: Counter = Counter()
    edited: Counter = Counter()
    with tempfile.TemporaryDirectory() as temporary:
        folder, planted = Path(temporary), {}
        for index, (name, paragraphs) in enumerate(contracts.items()):
            new, planted[name] = plant(paragraphs, Random(name))
            write_word(paragraphs, folder / f"{index}.docx")
            write_word(new, folder / f"{index}-new.docx")
        office = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--convert-to", "pdf"]
        subprocess.run([*office, *folder.glob("*.docx")], cwd=folder, check=True, capture_output=True)
        for index, name in enumerate(contracts):
            files = (f"{index}.docx", f"{index}.pdf", f"{index}-new.pdf")
            word, pdf, later = (read_file(folder / file, file) for file in files)
            false = compare(word, pdf).changes
            same.update(pages=len(pdf.pages), false=len(false), difflib=difflib_changes(word, pdf))
            for change in false if verbose else ():
                print(f"  {name}: false {line_for(change)[:300]}")
            score(name, word, later, planted[name], edited, verbose)
    rates = (10 * same[name] / same["pages"] for name in ("false", "difflib"))
    print("Word against its PDF: {}. For ten pages: {:.2f}, difflib {:.2f}".format(dict(same), *rates))
    print(f"Word against an edited PDF: {dict(edited)}")


def long_versions(contracts: list[list[str]], pages: int) -> tuple[Document, Document]:
    """The contracts one after another, each edited. Past their end they repeat, as boilerplate does."""
    old: list[str] = []
    new: list[str] = []
    random, words = Random(pages), 0
    for paragraphs in cycle(contracts):
        if words >= pages * WORDS_A_PAGE:
            break
        old += paragraphs
        new += plant(paragraphs, random)[0]
        words += sum(len(one.split()) for one in paragraphs)
    return read_text("\n\n".join(old)), read_text("\n\n".join(new))


def cpu_seconds(work: Callable[[Document, Document], object], old: Document, new: Document) -> float:
    started = time.process_time()
    work(old, new)
    return time.process_time() - started


def measure_speed(contracts: list[list[str]], sizes: list[int]) -> None:
    print(hardware())
    for pages in sizes:
        old, new = long_versions(contracts, pages)
        ours, theirs = cpu_seconds(compare, old, new), cpu_seconds(difflib_changes, old, new)
        print(f"{pages} pages, {len(old.text.split()):,} words: {ours:.2f} s of CPU, difflib {theirs:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path)
    parser.add_argument("--prefix", default="", help="of the ids to use")
    parser.add_argument("--half", choices=["odd", "even"], help="by the id's last digit")
    parser.add_argument("--only", choices=["planted", "formats", "speed"])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--pages", type=int, nargs="+", default=[25, 100, 400])
    parser.add_argument("--verbose", action="store_true", help="print each miss and each false change")
    options = parser.parse_args()
    endings = tuple({"odd": "13579", "even": "02468", None: [""]}[options.half])
    contracts = {
        row["id"]: paragraphs_of(row["documents"][0])
        for row in map(json.loads, options.set.read_text(encoding="utf-8").splitlines())
        if row["id"].startswith(options.prefix) and row["id"].endswith(endings)
    }
    if options.only in (None, "planted"):
        measure_planted(contracts, options.seeds, options.verbose)
    if options.only in (None, "formats"):
        measure_formats(contracts, options.verbose)
    if options.only in (None, "speed"):
        measure_speed(list(contracts.values()), options.pages)


if __name__ == "__main__":
    main()
