"""One module for each method of the catalog, with `summarize(task) -> Summary`."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def module_of(method: str) -> ModuleType:
    """Imported on first use, since some methods need heavy libraries."""
    name = method.replace("-", "_")
    paths = (f"{package}.{name}" for package in (__name__, f"{__name__}.classic", f"{__name__}.learned"))
    return import_module(next(filter(find_spec, paths)))
