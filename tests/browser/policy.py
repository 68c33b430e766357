def watch_policy(page):
    """A list that gains each breach of the content security policy which Chromium reports."""
    violations = []

    def note(message):
        if "Content Security Policy" in message.text:
            violations.append(f"{page.url}: {message.text[:300]}")

    page.on("console", note)
    return violations
