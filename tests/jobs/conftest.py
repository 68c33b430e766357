import pytest

from summaries.jobs import broker
from summaries.jobs.kinds import Queue
from summarizer_site.celery import app


@pytest.fixture
def take_messages(transactional_db):
    """Gives a function that empties a queue of the embedded broker and returns the job ids that it held."""

    def take(queue):
        ids = []
        with app.pool.acquire(block=True) as connection:
            while message := connection.default_channel.basic_get(queue, no_ack=True):
                ids.append(message.decode()[0][0])
        return ids

    broker.prepare()
    for queue in Queue:
        take(queue.value)
    return take
