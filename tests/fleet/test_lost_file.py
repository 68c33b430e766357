from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from summaries.models import Document, Status
from workers.jobs import sweeper


@pytest.mark.parametrize(("is_lost", "status"), [(True, Status.FAILED), (False, Status.QUEUED)])
def test_a_lost_file_does_not_wait_for_ever(django_user_model, is_lost, status):
    owner = django_user_model.objects.create_user("reader")
    document = Document.objects.create(owner=owner, file=ContentFile(b"Text.", "a.txt"), size=5)
    Document.objects.update(created_at=timezone.now() - timedelta(hours=1))
    if is_lost:
        document.file.storage.delete(document.file.name)
    sweeper.recover()
    document.refresh_from_db()
    assert (document.status, document.error) == (status, sweeper.LOST_FILE if is_lost else "")
