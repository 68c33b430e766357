import pytest

from summaries.core.errors import InputError
from tests.reading.saved_files import read
from workers.readers.decoding import decode_bytes
from workers.readers.jsonl import read_records

CASES = [
    ("It’s £5.", "cp1252", "iso-8859-1"),
    ("It is 5 €.", "iso-8859-15", "iso-8859-15"),
    ("Są 3 łodzie.", "iso-8859-2", "latin2"),
    ("朱镕基到了。", "gbk", "gb2312"),
    ("The café opens.", "utf-8", "us-ascii"),
    ("The café’s terrace opens in May.", "cp1252", "utf-8"),
    ("The café opens.", "utf-8", "unknown-8bit"),
    ("Встреча перенесена на пятницу.", "cp1251", "us-ascii"),
    ("The café opens.", "utf-7", "utf-7"),
    ("谢谢", "gb2312", "gb2312"),
]


@pytest.mark.parametrize(("text", "encoding", "label"), CASES)
@pytest.mark.parametrize(("name", "kind"), [("a.eml", "plain"), ("a.mhtml", "html")])
def test_a_part_is_read_in_the_encoding_that_it_declares(tmp_path, name, kind, text, encoding, label):
    content = f"Content-Type: text/{kind}; charset={label}\n\n{text}".encode(encoding)
    assert read(tmp_path, name, content).text == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_e_mail_saved_by_an_editor_is_read(tmp_path, encoding):
    document = read(tmp_path, "a.eml", "Subject: Pier\n\nThe café opens.".encode(encoding))
    assert (document.title, document.text) == ("Pier", "The café opens.")


def test_joined_json_lines_files_may_each_have_a_byte_order_mark(tmp_path):
    (path := tmp_path / "in.jsonl").write_bytes('{"id": "é"}\n'.encode("utf-8-sig") * 2)
    assert [record.id for record in read_records(path)] == ["é", "é"]


def test_an_empty_part_is_empty_text():
    assert decode_bytes(b"", "utf-8") == ""


@pytest.mark.parametrize(
    ("content", "label", "text"),
    [
        ("渡轮码头将在四月关闭".encode()[:-1], None, "渡轮码头将在四月关⍰"),
        (b"A caf\xc3\xa9. A caf\xc3...", "utf-8", "A café. A caf⍰..."),
        (b"\xa9 costs \xc2\xa35", None, "⍰ costs £5"),
        ("A café.".encode("utf-16")[:-1], None, "A café⍰"),
        (b"The fee is 5 pounds at the caf\xc3", None, "The fee is 5 pounds at the caf⍰"),
        (b"The owner said no\xe2\x80", None, "The owner said no⍰"),
    ],
)
def test_a_cut_character_spoils_no_other(content, label, text):
    assert decode_bytes(content, label) == text


@pytest.mark.parametrize("text", ["We met at the café", "We met at the café…", "A CASA DA MINHA IRMÃ"])
def test_a_last_letter_in_windows_1252_is_no_cut_character(text):
    assert decode_bytes(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_outranks_the_header(tmp_path, encoding):
    assert decode_bytes("A café.".encode(encoding), "iso-8859-1") == "A café."
    content = "Content-Type: text/html; charset=iso-8859-1\n\nA café.".encode(encoding)
    assert {read(tmp_path, name, content).text for name in ("a.eml", "a.mhtml")} == {"A café."}


@pytest.mark.parametrize(("content", "label"), [(b"caf\xe9 ", "gb2312"), (b"a", "hex")])
def test_bytes_that_do_not_decode_are_refused(content, label):
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode_bytes(content, label)
