from types import SimpleNamespace

import pytest
from django.urls import reverse

from summaries.models import Summary
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR
from tests.site import rows
from workers.engine.pipeline import summarize
from workers.jobs.runner import Runner
from workers.readers import read_text

ENGINE = SimpleNamespace(
    ask=lambda asked, *_: summarize(**asked.arguments, models=FakeModels()),
    settle=lambda *_: None,
)


@pytest.mark.parametrize("page", ["upload", "document"])
def test_a_focus_reaches_the_engine_and_the_result_page(client, user, no_broker, page):
    focus = "<b>zebra</b> migration"
    fields = {"words": 20, "method": "extract", "focus": focus}
    if page == "upload":
        address = client.post("/", fields | {"text": HARBOUR}).url
        rows.mark_read(Summary.objects.get(), read_text(HARBOUR))
    else:
        document = rows.finished(user, read_text(HARBOUR)).documents.get()
        form = rows.html_of(client.get(reverse("document", args=[document.id]))).xpath(
            "//form[.//input[@name='focus']]"
        )[0]
        address = client.post(
            form.action or reverse("document", args=[document.id]), dict(form.form_values()) | fields
        ).url
    Runner(ENGINE).run(Summary, Summary.objects.get(options__focus=focus).pk)
    response = client.get(address)
    assert f"Focus: {focus}" in rows.texts(response, "//p")
    assert f"Nothing on “{focus}” was found" in rows.texts(response, "//main")[0]
