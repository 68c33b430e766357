from uuid import uuid4

from django.urls import reverse

from summaries.services.workers import record_heartbeat
from tests.site import rows


def test_a_worker_of_another_queue_does_not_count(client, django_user_model):
    user = django_user_model.objects.create_user("ann")
    client.force_login(user)
    summary = rows.mark_read(rows.queued(user), rows.document_of(*rows.PARAGRAPHS))
    address = reverse("result", args=[summary.id])
    record_heartbeat(uuid4(), ["read", "extract"], "cpu")
    assert "No worker is running" in client.get(address).text
    record_heartbeat(uuid4(), ["model"], "cpu")
    assert "No worker is running" not in client.get(address).text
