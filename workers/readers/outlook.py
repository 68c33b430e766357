"""Outlook's saved messages, read as the e-mails that they are."""

from pathlib import Path

from workers.engine.text.draft import Draft
from workers.readers.containers import guarded
from workers.readers.mail import draft_from_mails
from workers.readers.outlook_storage import mail_from_outlook


def read(path: Path) -> Draft:
    with guarded(path, ".msg", "an Outlook message"):
        mail = mail_from_outlook(path.read_bytes())
    return draft_from_mails([mail])
