"""Ctrl-C, SIGTERM and a closed terminal all mean the same."""

import signal
from collections.abc import Callable


def on_stop_signal(stop: Callable[[], None]) -> None:
    """`stop` interrupts the main thread, which therefore must not wait on an Event that `stop` sets."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # ignored under nohup
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: stop())
