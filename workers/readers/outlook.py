"""Outlook's saved messages, read as the e-mails that they are."""

from email.message import EmailMessage
from pathlib import Path

from oxmsg import Message

from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import Draft
from workers.readers.containers import guarded
from workers.readers.mail import draft_from_mail


def read(path: Path) -> Draft:
    mail = EmailMessage()
    with guarded(path, ".msg", "an Outlook message"):
        saved = Message.load(str(path))
        mail["Subject"], mail["From"] = as_one_line(saved.subject), as_one_line(saved.sender or "")
        if saved.sent_date:
            mail["Date"] = saved.sent_date
        mail.set_content(saved.html_body or saved.body or "", subtype="html" if saved.html_body else "plain")
        for attachment in saved.attachments:
            name = as_one_line(attachment.file_name or "an attached item")
            mail.add_attachment(b"", maintype="application", subtype="octet-stream", filename=name)
    return draft_from_mail(mail)
