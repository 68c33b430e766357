"""tesseract's language packs, which both reading a scan and marking its page need."""

# By ISO 639-1 code.
LATIN_PACKS = dict(
    pair.split(":")
    for pair in (
        *("en:eng", "de:deu", "fr:fra", "es:spa", "it:ita", "pt:por", "nl:nld", "pl:pol", "cs:ces"),
        *("sv:swe", "da:dan", "no:nor", "fi:fin", "hu:hun", "ro:ron", "tr:tur", "vi:vie", "hr:hrv"),
    )
)
PACKS = LATIN_PACKS | dict(
    pair.split(":")
    for pair in (
        *("ar:ara", "fa:fas", "ru:rus", "uk:ukr", "bg:bul", "hi:hin", "el:ell"),
        *("zh:chi_sim+chi_tra", "ja:jpn", "ko:kor", "he:heb", "th:tha"),
    )
)
