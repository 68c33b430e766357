from django.contrib.auth.models import User
from django.db import transaction

from summaries.core.document import Document as Content
from summaries.models import Document, Summary
from tests.jobs.rows import fresh, new_summary
from tests.live_site import wait_for


@transaction.atomic
def waiting_summary(name, method="lead", size=100, words=30):
    owner, _ = User.objects.get_or_create(username=name)
    layout = Content("", "en", "", (), ()).layout()
    document = Document.objects.create(
        owner=owner, title=f"Secret of {name}", size=1, status="succeeded", layout=layout, words=size
    )
    return new_summary(document, method=method, words=words)


@transaction.atomic
def waiting_rewrite(name, behaviour="fine", **more):
    summary = waiting_summary(name, behaviour, **more)
    Summary.objects.filter(pk=summary.pk).update(options=summary.options | {"rewrite": True})
    return summary


def ending(job):
    wait_for(lambda: not fresh(job).is_active)
    return fresh(job)


def statuses(*jobs):
    return [fresh(job).status for job in jobs]
