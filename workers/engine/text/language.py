"""The language of a text."""


def detect_language(text: str) -> str:
    import py3langid

    return str(py3langid.classify(text[:3000].lower())[0])
