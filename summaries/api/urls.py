from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI, Router, Swagger

from summaries.api import (
    changes,
    collections,
    documents,
    errors,
    exports,
    questions,
    sharing,
    styles,
    summaries,
)
from summaries.api.auth import Token
from summaries.api.inputs import EXAMPLE_IDS, JsonParser
from summaries.http.errors import not_found


class LocalSwagger(Swagger):
    template = "api/reference.html"


api = NinjaAPI(
    title="Summarizer API",
    version="1",
    description="Make a token on the [account page](/account/), then press Authorize to try a request. "
    "Start with `POST /documents`. On this page, the id in an example’s body stands for your newest document "
    "or summary. An id in a route is yours to fill in.",
    urls_namespace="api",
    auth=Token(),
    parser=JsonParser(),
    # The validator is on another host. Deep links sit inside buttons, which confuses screen readers.
    docs=LocalSwagger({"validatorUrl": None, "deepLinking": False, "exampleIds": EXAMPLE_IDS}),
)
errors.install(api)
unknown = Router()


@unknown.api_operation(["GET", "POST", "PUT", "PATCH", "DELETE"], "/{path:rest}", include_in_schema=False)
def unknown_route(request: HttpRequest, rest: str) -> HttpResponse:
    return not_found(request, Http404())


for module in (documents, collections, summaries, styles, questions, changes, exports, sharing):
    api.add_router("", module.router)
api.add_router("", unknown)


def _served(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @login_not_required  # Token guards every operation; the reference is public
    @never_cache
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        refusal = errors.refusal(405, f"This route takes {response['Allow']}, not {request.method}.")
        refusal["Allow"] = response["Allow"]
        return refusal

    return serve


urlpatterns: list[Any]
urlpatterns, app_name, _ = api.urls
for pattern in urlpatterns:
    assert pattern.callback, "Ninja makes a flat list"
    pattern.callback = _served(pattern.callback)
