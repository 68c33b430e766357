"""The Celery app. It only wakes workers: state, retries and time limits live in the job rows."""

from urllib.parse import parse_qsl, urlencode

from celery import Celery
from django.conf import settings

from summarizer_site import embedded_broker


def _verified(url: str) -> str:
    """Kombu would accept any certificate."""
    if not url.startswith("rediss://"):
        return url
    address, _, query = url.partition("?")
    checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    given = dict(parse_qsl(query))
    return url if "ssl_cert_reqs" in given else f"{address}?{urlencode(checks | given)}"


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
        broker_url=_verified(settings.REDIS_URL),
        # A frozen Redis must not hold up an upload.
        broker_transport_options={
            "socket_timeout": 2,
            "socket_connect_timeout": 2,
            "max_retries": 0,
            # Kombu records acknowledgements in Redis, and one that fails keeps its prefetch slot for ever.
            "ack_emulation": False,
            "global_keyprefix": "summarizer:",
        },
    )
else:
    app.conf.update(
        broker_url=embedded_broker.url(),
        broker_transport="summarizer_site.embedded_broker:Transport",
    )
