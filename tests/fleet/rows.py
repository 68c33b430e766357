from django.contrib.auth.models import User

from summaries.core.document import Document as Content
from summaries.models import Document
from tests.jobs.rows import new_summary


def waiting_summary(name, method="lead", size=100, words=30):
    owner, _ = User.objects.get_or_create(username=name)
    layout = Content("", "en", "", (), ()).layout()
    document = Document.objects.create(
        owner=owner, title=f"Secret of {name}", size=1, status="succeeded", layout=layout, words=size
    )
    return new_summary(document, method=method, words=words)
