"""Scripts whose glyphs are not their letters in order, as Chromium prints them."""

import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.reading.views import sentences
from workers.readers import read_file

TEXTS = {
    "ar": [
        "وافق المجلس على ميزانية قدرها 250 مليون دينار (شاملة الضريبة).",
        "سيعمل نظام Windows 11 على الأجهزة.",
    ],
    "he": ["המחיר עלה ב-15% בשנים 2024-2026.", "השכר הוא $1,200 לחודש (כולל מס)."],
    "hi": ["नगर परिषद ने नए पुस्तकालय के निर्माण के लिए बजट स्वीकृत किया।", "विद्यार्थियों को निःशुल्क प्रवेश मिलेगा।"],
    "th": ["สภาเมืองอนุมัติงบประมาณสำหรับสร้างห้องสมุดแห่งใหม่", "น้ำท่วมทำให้การก่อสร้างเริ่มในเดือนมีนาคม"],
}


@pytest.mark.parametrize("language", TEXTS)
def test_a_printed_page_reads_as_it_was_typed(tmp_path, language):
    if not (shutil.which("chromium") and subprocess.check_output(["fc-list", f":lang={language}"])):
        pytest.skip("needs Chromium, and a font for the script")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f"<p dir=auto lang={language}>{' '.join(TEXTS[language])}")
        page.pdf(path=tmp_path / "a.pdf")
    document = read_file(tmp_path / "a.pdf", "a.pdf")
    assert (sentences(document), document.notes) == (TEXTS[language], ())
