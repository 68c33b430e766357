import errno
import socket
import threading
import time
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError
from waitress import create_server

from summaries.core import limits
from summaries.services import broker
from summaries.services.accounts import setup_path
from summaries.services.broker import Queue
from workers.stop_signals import on_stop_signal
from workers.supervisor import SupervisedWorker, fetch_models, stop_processes
from workers.sweeper import sweep_until

HOST = "127.0.0.1"
# Far above the file limit, so that an oversized upload gets the form's message and not the server's bare 413.
MAX_REQUEST_BYTES = 20 * limits.MAX_FILE_BYTES


class Command(BaseCommand):
    help = "Run the site, the workers and job recovery on this machine."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        stopping = threading.Event()
        on_stop_signal(stopping.set)
        with _listen(port) as listener:
            _migrate()
            fetch_models(stopping)
            if not stopping.is_set():
                self._serve(listener, stopping)

    def _serve(self, listener: socket.socket, stopping: threading.Event) -> None:
        broker.prepare()
        server = create_server(
            get_wsgi_application(), sockets=[listener], threads=8, max_request_body_size=MAX_REQUEST_BYTES
        )
        # Two workers, so that a quick job never waits behind a long one.
        children = [SupervisedWorker(Queue.READ, Queue.EXTRACT), SupervisedWorker(Queue.MODEL)]
        try:
            threading.Thread(target=server.run, daemon=True).start()
            threading.Thread(target=sweep_until, args=(stopping,), daemon=True).start()
            self._announce(f"http://{HOST}:{listener.getsockname()[1]}")
            while not stopping.is_set():
                time.sleep(0.2)
                for child in children:
                    child.restart_if_dead()
        finally:
            stop_processes([child.process for child in children])
            for child in children:
                child.forget()

    def _announce(self, url: str) -> None:
        lines = [f"Summarizer is running at {url}/ (Ctrl-C stops it)"]
        if path := setup_path():
            lines.append(f"Create your account with this one-time link: {url}{path}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OverflowError:
        raise CommandError(f"The port must be between 0 and 65535, not {port}.") from None
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from None


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database could not be opened: {str(error).splitlines()[0]}") from None
