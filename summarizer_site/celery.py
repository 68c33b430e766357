"""The Celery app. It only delivers job ids: state, retries and time limits live in the job rows."""

from celery import Celery
from django.conf import settings

from summarizer_site import embedded_broker

app = Celery("summarizer", fixups=[])
app.conf.update(
    task_acks_late=False,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # A frozen Redis must not hold up an upload.
        broker_transport_options={
            "socket_timeout": 2,
            "socket_connect_timeout": 2,
            "max_retries": 0,
            "global_keyprefix": "summarizer:",
        },
    )
else:
    app.conf.update(
        broker_url=embedded_broker.url(),
        broker_transport="summarizer_site.embedded_broker:Transport",
    )
