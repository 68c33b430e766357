from email.message import EmailMessage

import pytest

from summaries.core.errors import InputError
from tests.reading.saved_files import archive, read
from tests.reading.views import blocks, sentences
from workers.readers import read_file

STORY = [
    "The harbour board met on Monday and approved the new quay after a long and sometimes bitter debate.",
    "Work on the foundations will begin in spring, when the winter storms have passed and divers can return.",
    "Fishing crews fear that larger ships will leave them no room to land their catch in the early morning.",
]


def epub(*chapters, **members):
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="part%20{n}.xhtml"/>' for n in reversed(numbers))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    members["META-INF/container.xml"] = '<container><rootfile full-path="b/book.opf"/></container>'
    members["b/book.opf"] = (
        f"<package><metadata><title>Quays</title></metadata><manifest>{items}</manifest>"
        f"<spine>{spine}</spine></package>"
    )
    for n in reversed(numbers):
        members[f"b/part {n}.xhtml"] = (
            f'<?xml version="1.0"?><html><head><title/><script/></head><body>{chapters[n]}</body></html>'
        )
    return archive(members)


def test_epub(tmp_path):
    content = epub(
        "<p>Free for all.</p><div>*** START OF THE PROJECT GUTENBERG EBOOK QUAYS ***</div>"
        '<p><a href="part%201.xhtml">The quay</a></p><p>It was built</p><p class="caption">A crane</p>',
        '<p>in May<span epub:type="pagebreak">7</span>.</p><aside epub:type="footnote"><p>Net.</p></aside>'
        "<p>*** END OF THE PROJECT GUTENBERG EBOOK QUAYS ***</p><p>Terms of use.</p>",
    )
    document = read(tmp_path, "a.epub", content)
    assert document.title == "Quays"
    assert blocks(document) == [
        ("contents", "The quay"),
        ("paragraph", "It was built in May."),
        ("caption", "A crane"),
        ("footnote", "Net."),
    ]
    assert document.notes == ("Project Gutenberg's header and licence were left out.",)


def test_drm_is_refused_and_obfuscated_fonts_are_not(tmp_path):
    def locking(name):
        return epub("<p>Open.</p>", **{"META-INF/encryption.xml": f'<e><CipherReference URI="{name}"/></e>'})

    assert read(tmp_path, "a.epub", locking("b/font.otf")).text == "Open."
    with pytest.raises(InputError, match="DRM"):
        read(tmp_path, "a.epub", locking("b/part%200.xhtml"))


@pytest.mark.parametrize(
    ("mark", "shown"),
    [
        ('<sup><a href="notes.html#n">1</a></sup>', ""),
        ('<a href="#n"><sup>1</sup></a>', ""),
        ('<a href="#n">1</a>', ""),
        ("<sup>[1]</sup>", ""),
        ("<sup>1</sup>", "[1]"),
        ('<span style="vertical-align: super">1</span>', "[1]"),
        ('<span class="c3">1</span>', "[1]"),
    ],
)
def test_a_note_mark_never_fuses_with_a_number(tmp_path, mark, shown):
    page = (
        f'<style>.c3 {{vertical-align:super}}</style><p>It cost $320{mark}, see part <a href="#p">3</a>.</p>'
    )
    assert read(tmp_path, "a.html", page.encode()).text == f"It cost $320{shown}, see part 3."


def test_a_site_page_loses_its_furniture(tmp_path):
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "Sport", "Arts", "Jobs"))
    page = (
        f'<title>New quay approved | Post</title><ul class="menu">{menu}</ul><article><h1>New quay approved'
        f'</h1><p>{STORY[0]}</p><h2>Plans<a href="?e">[edit]</a></h2><p>{STORY[1]}</p><p>{STORY[2]}</p>'
        "</article><footer><p>We use cookies.</p></footer>"
    )
    document = read(tmp_path, "a.html", page.encode())
    assert (document.title, sentences(document)) == ("New quay approved", STORY)
    assert ("heading", "Plans") in blocks(document)
    assert "outside the page's main text" in document.notes[0]


def test_a_plain_document_is_read_whole(tmp_path):
    page = f"<body>Dear all,<br><br>It passed.<p>{STORY[0]}<ul><li>Cranes</ul><div>Thanks.</div>"
    document = read(tmp_path, "a.htm", page.encode())
    assert sentences(document) == ["Dear all,", "It passed.", STORY[0], "Cranes", "Thanks."]


@pytest.mark.parametrize(
    ("declared", "codec", "text"),
    [("gb2312", "gbk", "新码头建好了。"), ("iso-8859-1", "cp1252", "It’s €5."), ("koi8-r", "koi8-r", "Да.")],
)
def test_declared_charsets(tmp_path, declared, codec, text):
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(codec)
    assert read(tmp_path, "a.html", page).text == text


def test_single_file_page(tmp_path):
    message = EmailMessage()
    message.set_content(f"<p>Café: {STORY[0]}</p>", subtype="html", cte="quoted-printable")
    message.add_related(b"\x89PNG", "image", "png")
    assert read(tmp_path, "a.mhtml", message.as_bytes()).text == f"Café: {STORY[0]}"


def test_a_list_inside_the_article_is_kept(tmp_path):
    prose = "<p>In week {0} the board met and agreed on plan {0} for the quay, after a long talk.</p>"
    steps = ["1. drain the old dock", "2. lay the new floor"]
    items = "".join(f"<li>{step[3:]}</li>" for step in steps)
    teaser = '<ul class="related"><li><a href="/b">Ten ferries to try this year</a> new</li></ul>'
    body = "".join(map(prose.format, range(4))) + f'<ol class="tags">{items}</ol>' + teaser
    body += "".join(map(prose.format, range(4, 8)))
    (tmp_path / "a.html").write_text(
        f"<html><body><article>{body}</article><footer>Home</footer></body></html>"
    )
    found = blocks(read_file(tmp_path / "a.html", "a.html"))
    assert [text for kind, text in found if kind == "list_item"] == steps
