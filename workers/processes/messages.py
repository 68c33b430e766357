"""What a worker and its engine process send each other. Each goes with the number of its request."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Request:
    """A call of an engine function, which also gets `models` and `report`.

    The function goes by name, so that the worker itself never imports the engine's libraries.
    """

    function: str  # as "module:name", within workers.engine
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Answer:
    value: Any


@dataclass(frozen=True)
class Failure:
    message: str  # for the user
    log_entry: str = ""
    was_crowded: bool = False  # memory ran out beside other jobs, so it may fit alone


class Device(NamedTuple):
    """Where the engine's models have been seen to work. Sent when they are loaded, and after any change."""

    name: str = "cpu"
    gpu_fault: str = ""
    notices: tuple[str, ...] = ()  # of models that take a slow path
    languages: tuple[str, ...] = ()  # that it writes, once its writer is loaded


@dataclass(frozen=True)
class GpuFailed:
    """CUDA cannot be used again in this process."""

    cause: str
