"""Styles, formulas and fields in HTML, Word, LaTeX and reStructuredText."""

import pytest

from tests.reading.saved_files import read
from tests.reading.test_docx import paragraph, run
from tests.reading.test_docx import read as read_word
from tests.reading.views import blocks, sentences, with_lead_ins

MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
MENU = "<nav><a href=/>Home</a></nav>"
ARTICLE = "<p>The harbour board agreed on Monday to dredge the northern channel before the winter.</p>"


def page(tmp_path, markup):
    return read(tmp_path, "a.html", f"<meta charset=utf-8>{markup}".encode())


@pytest.mark.parametrize(
    "markup",
    [
        '<p>It costs <span style="text-decoration: line-through">30</span>45 pounds.',
        "<style>p > .old { text-decoration-line: line-through }</style>"
        "<p>It costs <b class=old>30</b>45 pounds.",
        "<style>p { opacity: 0; transition: opacity 1s }</style><p>It costs 45 pounds.",
        '<div style="background:#eee"><i style="color:#eeeeee">Open me.</i></div><p>It costs 45 pounds.',
        "<s><p>It costs 30 pounds.</p></s><p>It costs 45 pounds.",
        '<div style="max-height:0;overflow:hidden">Open me now.</div><p>It costs 45 pounds.',
        '<span style="font-size:1px;color:#fff">Open me now.</span><p>It costs 45 pounds.',
        "<style>#top { display: none !important }</style>"
        "<p id=top style=display:block>Open me.<p>It costs 45 pounds.",
        "<style>@media (max-width: 600px) { p { display: none } }</style><p>It costs 45 pounds.",
        '<div style="font-size:0"><p style="font-size:14px">It costs 45 pounds.</div>',
    ],
)
def test_styles_decide_what_is_seen(tmp_path, markup):
    assert page(tmp_path, markup).text == "It costs 45 pounds."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>6</sup>", "10^6"),
        ('<b>$15</b><span style="position:relative;top:-0.4em">3</span>', "$15[3]"),
        ("m<sup>2</sup>", "m²"),
        ("2<sup>1</sup>/<sub>2</sub>", "2 1/2"),
        ('50 <font face="Symbol">m</font>g', "50 μg"),
        ("<math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "2 1/2"),
        ("<math><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></mfrac></math>", "(a+b)/2"),
        (
            '<span class="katex"><math><semantics><msqrt><mn>5</mn></msqrt><annotation>\\sqrt5</annotation>'
            "</semantics></math><span>5</span></span>",
            "√5",
        ),
    ],
)
def test_figures_keep_their_value(tmp_path, markup, text):
    assert sentences(page(tmp_path, f"<p>It is {markup} in all.")) == [f"It is {text} in all."]


@pytest.mark.parametrize(
    "markup", ["<math><mtable><mtr><mtd><mn>1</mn></mtd></mtr></mtable></math>", "<img src=f.png>"]
)
def test_a_sentence_with_an_unread_part_is_no_candidate(tmp_path, markup):
    document = page(tmp_path, f"<p>Yields rose by {markup} in all. It rained.")
    assert (document.text, sentences(document)) == ("Yields rose by ⍰ in all. It rained.", ["It rained."])
    assert "could not be read" in document.notes[-1]


@pytest.mark.parametrize(
    "markup",
    [
        "<details><summary>Can I moor overnight?</summary>Only at the outer wall.</details>",
        "<button aria-controls=a>Can I moor overnight?</button>"
        "<div id=a hidden><p>Only at the outer wall.</div>",
        "<style>.faq dd { display: none }</style>"
        "<dl class=faq><dt>Can I moor overnight?<dd>Only at the outer wall.</dl>",
    ],
)
def test_a_collapsed_answer_is_read(tmp_path, markup):
    document = page(tmp_path, f"{MENU}<main>{ARTICLE}{markup}</main>")
    assert document.text.endswith("Can I moor overnight?\n\nOnly at the outer wall.")


def test_a_cookie_notice_goes_and_a_page_about_cookies_stays(tmp_path):
    notice = (
        "<div><p>We use cookies to count visits "
        "and to remember what you have chosen on our pages.</p><button>Accept all</button></div>"
    )
    own = "<p>Our cookies are baked each morning from oats that are grown within ten miles of the mill.</p>"
    assert sentences(page(tmp_path, f"{notice}{MENU}<article>{own}</article>")) == [own[3:-4]]


@pytest.mark.parametrize("title", ["Harbour Post", "Harbour Post | Channel to be dredged"])
def test_the_title_is_not_the_site_s_name(tmp_path, title):
    markup = f"<title>{title}</title><header><h1><a href=/>Harbour Post</a></h1></header>{MENU}"
    document = page(tmp_path, f"{markup}<article><h1>Channel to be dredged</h1>{ARTICLE}</article>")
    assert document.title == "Channel to be dredged"


def test_code_in_pre_stays_code(tmp_path):
    document = page(
        tmp_path,
        f"{ARTICLE}<pre># Count the boats. Then print them.\nfor boat in boats:\n  n = count(boat)</pre>",
    )
    assert blocks(document)[-1][0] == "code"


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ('<w:r><w:t>one</w:t><w:br w:type="page"/><w:t>two</w:t></w:r>', "one two"),
        ("<w:r><w:t>one</w:t><w:cr/><w:t>two</w:t><w:ptab/><w:t>three</w:t></w:r>", "one two three"),
        (
            f"<w:r><w:ruby><w:rt>{run('みなと')}</w:rt><w:rubyBase>{run('港')}</w:rubyBase></w:ruby></w:r>",
            "港",
        ),
        (run("$15") + run("3", '<w:position w:val="8"/>'), "$15[3]"),
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>', "μg"),
        (
            f"<m:oMath {MATH}><m:sSup><m:e><m:r><m:t>10</m:t></m:r></m:e>"
            "<m:sup><m:r><m:t>-3</m:t></m:r></m:sup>"
            "</m:sSup></m:oMath>",
            "10^-3",
        ),
        ("<w:fldSimple w:instr='SYMBOL 109 \\f \"Symbol\"'/>" + run("g"), "μg"),
        (run("secret ", '<w:color w:val="FFFFFF"/>') + run("plain"), "plain"),
        ("<w:r><w:object/></w:r>", "⍰"),
        ("<w:r><w:pgNum/></w:r>", "⍰"),
    ],
)
def test_word_s_inline_parts(tmp_path, xml, text):
    assert read_word(tmp_path, paragraph(run("It is "), xml, run(" here."))).text == f"It is {text} here."


def test_what_mammoth_skips_is_noted(tmp_path):
    document = read_word(tmp_path, paragraph(run("It rained.")), "<w:unheardOf/>")
    assert document.notes == ("Part of the document is in a form that could not be read.",)


def test_a_check_box_in_rich_text(tmp_path):
    box = rb"{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres%d\ffdefres0}}}{\fldrslt }}"
    content = rb"{\rtf1 " + box % 25 + rb"The claim is paid.\par " + box % 1 + rb"The claim is refused.\par}"
    assert sentences(read(tmp_path, "a.rtf", content)) == ["The claim is refused."]


LATEX = r"""\documentclass{article}
\newcommand{\site}{North Quay}
\title{Silt survey}
\begin{document}\maketitle
\section{Results}
Silt at \site{} rose by 5\% to $2 \times 10^{6}$ tonnes\footnote{Dry.}. % check this
It took \sout{three} four d\'ays. The flow was \flow{5} at noon.

Crews must not:
\begin{itemize}\item dredge at night; \item dump silt. \end{itemize}
\begin{tabular}{lrr} Port & May & June \\ \hline North & 4 & 9 \\ \end{tabular}
\input{/etc/hostname}
\end{document}"""


def test_latex(tmp_path):
    document = read(tmp_path, "a.tex", LATEX.encode())
    assert document.title == "Silt survey"
    assert with_lead_ins(document) == [
        "Silt at North Quay rose by 5% to 2×10^6 tonnes.",
        "It took four dáys.",
        "Crews must not:",
        "Crews must not: dredge at night;",
        "Crews must not: dump silt.",
        "Port: North; May: 4; June: 9",
    ]
    assert "The files that it includes were not read." in document.notes


@pytest.mark.parametrize(
    "setting",
    [
        r"\looseness=-1",
        r"\looseness -1",
        r"\global\hyphenpenalty = 10000\relax",
        r"\parskip=3pt plus 1pt minus .5pt",
        r"\parindent0pt",
        r"\vskip -2mm",
        r"\baselineskip=1.2\baselineskip",
        r"\advance\leftskip by 2em",
        r"\mygap=4pt",
        r"\let\old=\emph",
        r"\setlength\tabcolsep{4pt}\addtolength{\parskip}{1pt}\linespread{1.1}\selectfont",
    ],
)
def test_a_latex_assignment_is_no_text(tmp_path, setting):
    source = f"{setting} 5 in ten ships left.{setting}\n\nThe rest {{{setting} stayed}} in port."
    assert read(tmp_path, "a.tex", source.encode()).text == "5 in ten ships left.\n\nThe rest stayed in port."


def test_what_only_looks_like_a_latex_assignment_is_kept(tmp_path):
    source = r"\medskip 5 in ten left. We set $\epsilon=2$ first. We set \rate=0.1 next."
    assert read(tmp_path, "a.tex", source.encode()).text.endswith("=2 first. We set ⍰=0.1 next.")
    assert sentences(read(tmp_path, "a.tex", source.encode()))[0] == "5 in ten left."


def test_restructured_text(tmp_path):
    (tmp_path / "secret.txt").write_text("The key is under the mat.")
    text = (
        "Silt survey\n===========\n\nSilt rose to :math:`10^6` tonnes, says :ref:`Part 2`.\n\n"
        f".. A comment.\n\n.. include:: {tmp_path / 'secret.txt'}\n\n"
        ".. automodule:: silt\n\nNever:\n\n- dump silt\n"
    )
    document = read(tmp_path, "a.rst", text.encode())
    assert document.title == "Silt survey"
    assert with_lead_ins(document) == ["Silt rose to 10^6 tonnes, says Part 2.", "Never:", "Never: dump silt"]
    assert document.notes == ("These directives were not read: automodule, include.",)
