"""LaTeX source, relabelled as HTML. TeX is not run, and a command that is not known is marked as unread."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import dropwhile
from pathlib import Path
from typing import Any

from docutils.utils.math.latex2mathml import tex2mathml
from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from summaries.core.text.lang import words
from workers.engine.text.boxes import TICKED, UNTICKED
from workers.engine.text.build import check_length
from workers.engine.text.clean import normalise
from workers.engine.text.draft import UNREAD, Draft
from workers.readers.containers import guarded
from workers.readers.decoding import decode_file
from workers.readers.html_blocks import draft_from_html

_TAGS = {
    "title": "h1",
    "part": "h1",
    "chapter": "h1",
    "section": "h2",
    "subsection": "h3",
    "subsubsection": "h4",
}
_TAGS |= {"paragraph": "h5", "caption": "figcaption", "author": "figcaption", "date": "figcaption"}
_TAGS |= {
    "textsuperscript": "sup",
    "textsubscript": "sub",
    "textbf": "b",
    "sout": "s",
    "st": "s",
    "deleted": "s",
}
_TAGS |= dict.fromkeys(
    words("emph textit texttt textsc textsf textrm text mbox enquote num underline url added hl"), "span"
)
_ENVIRONMENTS = {
    "itemize": "ul",
    "description": "ul",
    "enumerate": "ol",
    "verbatim": "pre",
    "lstlisting": "pre",
}
_ENVIRONMENTS |= {
    "thebibliography": 'div class="references"',
    "comment": "template",
    "tikzpicture": "template",
}
_FORMULAS = re.compile(r"(?:equation|align|gather|multline|eqnarray|displaymath|math)\*?")
_TABLES = {"tabular": "[{", "tabularx": "{[{", "tabular*": "{[{", "longtable": "[{"}
_SILENT = words(
    "label index vspace hspace maketitle centering noindent newpage clearpage tableofcontents appendix hline "
    "toprule midrule bottomrule cline cmidrule bibliography bibliographystyle printbibliography "
    "small large Large LARGE huge Huge footnotesize normalsize bf it em tt sc bfseries itshape "
    "smallskip medskip bigskip hfill vfill "
    "xspace protect newcommand renewcommand setlength setcounter color pagestyle thispagestyle phantom "
    "addtolength addtocounter linespread selectfont enlargethispage global relax sloppy"
)
_MARKUP = {"item": "<li>", "bibitem": "<p>", "\\": "<br>", "newline": "<br>", "par": "<p>", "and": ", "}
_MARKUP |= {"includegraphics": "<img>", "Square": UNTICKED, "CheckedBox": TICKED, "XBox": TICKED}
_MARKUP |= {"pounds": "£", "textless": "&lt;", "textgreater": "&gt;", "LaTeX": "LaTeX", "TeX": "TeX"}
_ARGUMENTS = dict.fromkeys(_TAGS, "*[{") | {"cline": "{", "cmidrule": "[{", "pagestyle": "{", "bibitem": "[{"}
_ARGUMENTS |= {"multicolumn": "{{{", "multirow": "{{{", "href": "{{", "textcolor": "[{{", "replaced": "[{{"}
_ARGUMENTS |= dict.fromkeys(
    ("bibliographystyle", "thispagestyle", "index", "phantom", "autoref", "cref", "linespread"), "{"
)
_ARGUMENTS |= {"SI": "[{{", "qty": "[{{", "enlargethispage": "*{"}
_ARGUMENTS |= dict.fromkeys(("setlength", "addtolength", "setcounter", "addtocounter"), "{{")
_UNITS = {"kilo": "k", "centi": "c", "milli": "m", "micro": "μ", "nano": "n", "per": "/", "percent": "%"}
_UNITS |= {
    "metre": "m",
    "meter": "m",
    "gram": "g",
    "kilogram": "kg",
    "litre": "l",
    "second": "s",
    "hour": "h",
}
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand\*?\{?|def)\\([a-zA-Z]+)\}?\{((?:[^{}#]|\{[^{}#]*\}){0,200})\}"
)
_UNSEEN = re.compile(
    r"(?s)(?<=\\item)<[\d,+-]+>|\\iffalse\b.*?\\(?:fi|else)\b|\\let ?\\[a-zA-Z]+ ?=? ?\\[a-zA-Z]+ ?"
)
_COMMENT = re.compile(r"(?<!\\)%.*\n?[ \t]*(?=[^\n])|(?<!\\)%.*")

# TeX's own way to set a value, as in \looseness=-1 or \parskip 2pt plus 1pt, has no braces to show its end.
_NUMBER = r"[-+]?\s?(?:\d+(?:\.\d*)?|\.\d+)"
_LENGTH_NAME = (
    r"\\(?:[a-z]*(?:skip|sep|width|height|depth|margin|fuzz|offset|stretch|amount|length)"
    r"|kern|[hv]size|(?:par|hang|item)indent)(?![a-zA-Z])"
)
_COUNT_NAME = (
    r"\\(?:[a-z]*(?:penalty|demerits|badness|tolerance|hyphenmin|depth)|looseness|hangafter|spacefactor"
    r"|pdf[a-z]+)(?![a-zA-Z])"
)
_LENGTH = (
    rf"(?:{_NUMBER}\s?(?:true)?(?:pt|em|ex|bp|sp|pc|mm|cm|in|fil+)\b|(?:{_NUMBER}|-)?\s?{_LENGTH_NAME})"
    rf"(?:\s*(?:plus|minus)\s*{_NUMBER}\s?[a-z]{{2,5}})*"
)
_ASSIGNMENT = re.compile(
    rf"(?:\\advance\s*)?(?:{_LENGTH_NAME}\s*(?:=|by)?\s*{_LENGTH}|{_COUNT_NAME}\s*(?:=|by)?\s*{_NUMBER}) ?"
    rf"|\\[a-zA-Z]+\s*=\s*{_NUMBER}(?:pt|em|ex)\b ?"
)


def read(path: Path) -> Draft:
    with guarded(path, ".tex", "a LaTeX document"):
        check_length(source := decode_file(path))
        source = _UNSEEN.sub("", _COMMENT.sub("", normalise(source)))
        defined = dict(_DEFINITION.findall(source))
        preamble, _, body = source.rpartition("\\begin{document}")
        body = _DEFINITION.sub("", body.partition("\\end{document}")[0])
        body = re.sub(
            r"\\([a-zA-Z]+)", lambda use: f"{{{defined[use[1]]}}}" if use[1] in defined else use[0], body
        )
        converter = _Converter()
        title = [node for node in converter.parse(preamble) if getattr(node, "macroname", "") == "title"]
        markup = converter.convert(title) + converter.convert(converter.parse(body))
    draft = draft_from_html(markup + "".join(converter.footnotes))
    if re.search(r"\\(?:input|include)\b", body):
        draft.notes.append("The files that it includes were not read.")
    return draft


class _Converter:
    def __init__(self) -> None:
        self._syntax, self._text = latexwalker.get_default_latex_context_db(), latex2text.LatexNodes2Text()
        macros = [MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items()]
        environments = [EnvironmentSpec(*pair) for pair in (_TABLES | {"thebibliography": "{"}).items()]
        self._syntax.add_context_category("read", macros, environments, prepend=True)
        self.footnotes: list[str] = []

    def parse(self, source: str) -> list[Any]:
        return list(latexwalker.LatexWalker(source, self._syntax).get_latex_nodes()[0])

    def convert(self, nodes: Iterable[Any]) -> str:
        return "".join(map(self._node, _without_assignments(nodes)))

    def _node(self, node: Any) -> str:
        match node:
            case latexwalker.LatexCharsNode():
                return re.sub(
                    r"\s*\n\s*", lambda gap: "<br><br>" if gap[0].count("\n") > 1 else " ", escape(node.chars)
                )
            case latexwalker.LatexGroupNode():
                return self.convert(node.nodelist)
            case latexwalker.LatexMathNode():
                return _formula(node.nodelist)
            case latexwalker.LatexEnvironmentNode():
                return self._environment(node)
            case latexwalker.LatexMacroNode():
                return self._macro(node)
        return escape(self._text.node_to_text(node))

    def _environment(self, node: Any) -> str:
        name = node.environmentname
        if _FORMULAS.fullmatch(name):
            return f" {_formula(node.nodelist)} "
        if name in _TABLES:
            cells = (
                "<td>" if getattr(one, "specials_chars", "") == "&" else self._node(one)
                for one in _without_assignments(node.nodelist)
            )
            return f"<table><tr><td>{''.join('<tr><td>' if one == '<br>' else one for one in cells)}</table>"
        tag = _ENVIRONMENTS.get(name, "div")
        # Groups that follow its name at once are its settings, such as a width.
        body = dropwhile(lambda one: isinstance(one, latexwalker.LatexGroupNode), node.nodelist)
        inner = escape(getattr(node.nodeargd, "verbatim_text", "")) or self.convert(body)
        return f"<{tag}>{inner}</{tag.split()[0]}>"

    def _macro(self, node: Any) -> str:
        name, arguments = node.macroname, node.nodeargd.argnlist if node.nodeargd else []
        if name in _SILENT:
            return ""
        last = self.convert(arguments[-1:])
        if name in _MARKUP:
            return _MARKUP[name] + (f"{last} " if name == "item" else "")
        if name in _TAGS:
            return f"<{_TAGS[name]}>{last}</{_TAGS[name]}>"
        if name in ("footnote", "thanks"):
            self.footnotes.append(f'<div class="footnote">{last}</div>')
            return ""
        if name == "verb":
            return escape(node.nodeargd.verbatim_text)
        if name in ("SI", "qty"):
            units = (
                _UNITS.get(one, f" {UNREAD}")
                for one in re.findall(r"\\(\w+)", arguments[-1].latex_verbatim())
            )
            return f"{self.convert(arguments[1:2])} {''.join(units) or last}"
        if name == "multicolumn":
            return last + "<td>" * (min(int(self.convert(arguments[:1])), 50) - 1)
        if name in ("multirow", "href", "textcolor", "replaced"):
            return self.convert(arguments[1:2]) if name == "replaced" else last
        if "cite" in name or name.endswith("ref"):
            return f"[{last}]"
        is_known = self._text.latex_context.get_macro_spec(name) is not None and name not in (
            "input",
            "include",
        )
        return escape(self._text.node_to_text(node)) if is_known else UNREAD


def _without_assignments(nodes: Iterable[Any]) -> Iterator[Any]:
    end = 0
    for node in filter(None, nodes):
        is_command = isinstance(node, latexwalker.LatexMacroNode) and node.macroname not in _SILENT
        if node.pos >= end and is_command and (found := _ASSIGNMENT.match(node.parsing_state.s, node.pos)):
            end = found.end()
        if node.pos >= end:
            yield node
        elif isinstance(node, latexwalker.LatexCharsNode):
            yield latexwalker.LatexCharsNode(chars=node.chars[end - node.pos :])


def _formula(nodes: Iterable[Any]) -> str:
    source = "".join(node.latex_verbatim() for node in nodes if getattr(node, "macroname", "") != "label")
    try:
        return tex2mathml(source)
    except Exception:  # it knows only part of LaTeX, and fails in several ways
        return UNREAD
