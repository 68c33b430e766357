import json
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.weights import Weights
from summaries.exports.cited import cite
from summaries.exports.spreadsheet import as_csv
from summaries.jobs import actions, scheduling
from summaries.jobs.kinds import Queue, queue_for
from summaries.models import Status, Summary, TrainedFile, TrainedModel
from summaries.services import collections, trained
from summaries.services.documents import add_text
from summaries.services.summaries import request_summary
from tests.site import rows
from tests.site.test_api import client_of, post
from workers.jobs.tasks import write_summary

pytestmark = pytest.mark.usefixtures("no_broker")

CONTENT = rows.document_of(*rows.PARAGRAPHS)
TRAIN_LSTM = "summarizer train lstm PAIRS.jsonl"


def publish(name, weights):
    return trained.publish(name, weights, trained.Audience(is_everyone=True))


def weights(subject, mark="first"):
    manifest = json.dumps({"format": 1, "subject": subject, "settings": {}})
    return Weights("any", {"model.json": manifest.encode(), "mark.json": json.dumps(mark).encode()})


def sent_weights(summary):
    write_summary(summary, attempt := Mock())
    return attempt.ask.call_args.kwargs["trained"]


def ask(user, method, **options):
    summary = request_summary(user, [add_text(user, CONTENT.text, "")], method, Options(**options))
    return rows.mark_read(summary, CONTENT)


def mark_sent(summary):
    [sent] = sent_weights(summary)
    return json.loads(sent.files["mark.json"])


def test_a_queued_job_keeps_its_version_until_it_ends(user):
    publish("house", weights("graph-net"))
    earlier = ask(user, "graph-net", model="house")
    publish("house", weights("graph-net", "second"))
    assert (mark_sent(earlier), mark_sent(ask(user, "graph-net", model="house"))) == ("first", "second")
    assert sent_weights(ask(user, "graph-net")) == []
    actions.cancel(earlier)
    trained.remove_replaced()
    assert TrainedModel.objects.count() == 1
    actions.retry(earlier)
    assert mark_sent(earlier) == "second"


def test_a_failed_publication_leaves_the_last_model(user):
    publish("house", weights("lstm"))
    with pytest.raises(InputError, match="belongs to a model for lstm"):
        publish("house", weights("extract"))
    with pytest.raises(UnicodeEncodeError):
        publish("house", Weights("any", {**weights("lstm", "second").files, "\ud800": b""}))
    assert mark_sent(ask(user, "lstm")) == "first"


def test_a_removed_model_fails_its_job_and_nothing_stands_in(user):
    publish("house", weights("extract"))
    summary = ask(user, "extract", model="house")
    call_command("models", "--remove", "house")
    assert not TrainedFile.objects.exists()
    with pytest.raises(InputError, match="house has been removed"):
        sent_weights(summary)


def test_lstm_is_unavailable_until_trained_and_then_takes_the_newest(client, user):
    api, document = client_of(user), str(add_text(user, "Some text.", "").id)
    body = {"documents": [document], "method": "lstm"}
    assert TRAIN_LSTM in rows.texts(client.get("/"), "//label[input[@value='lstm'][@disabled]]")[0]
    assert "Unavailable" in rows.texts(client.get("/methods/"), "//section[@id='lstm']")[0]
    assert [m["name"] for m in api.get("/api/v1/methods").json() if not m["available"]] == ["lstm"]
    refused = client.post("/", {"text": "Keep me.", "method": "lstm", "words": 9})
    assert TRAIN_LSTM in rows.texts(refused, "//*[contains(@class, 'errorlist')]")[0]
    assert TRAIN_LSTM in post(api, "summaries", body).json()["detail"]
    assert not Summary.objects.exists()

    for name in ("older", "newer"):
        publish(name, weights("lstm"))
    offered = rows.html_of(client.get("/")).xpath("//input[starts-with(@value, 'lstm')]/@value")
    assert offered == ["lstm:newer", "lstm:older"]
    assert post(api, "summaries", body).json()["options"]["model"] == "newer"
    assert all(method["available"] for method in api.get("/api/v1/methods").json())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"method": "lead", "model": "house"}, "lead takes no trained model"),
        ({"method": "lead", "vectors": "house"}, "lead takes no word vectors"),
        ({"method": "rbm-svm", "rewrite": True}, "These do: graph-net, topic-bert"),
        ({"method": "topic-bert", "model": "house"}, "no topic-bert model named 'house'"),
        ({"method": "graph-net", "model": "/tmp"}, "Choose from: house"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(user, fields, cause):
    publish("house", weights("graph-net"))
    answer = post(client_of(user), "summaries", {"documents": [str(add_text(user, "Text.", "").id)]} | fields)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)


def test_every_form_offers_and_takes_a_model(client, user):
    publish("terms", weights("word-vectors"))
    first, key = ask(user, "mmr", vectors="terms"), "mmr::terms"
    document = first.documents.get()
    collection = collections.create(user, "Mine", [document])
    pages = [
        reverse("result", args=[first.id]),
        f"/documents/{document.id}/",
        f"/collections/{collection.id}/",
    ]
    for address in ["/", *pages]:
        page = rows.html_of(client.get(address))
        [form] = page.xpath(f"//form[.//*[@value='{key}']]")
        fields = {"text": "Some text.", "method": key, "words": 20, "action": "digest"}
        before = Summary.objects.filter(options__vectors="terms", trained__name="terms").count()
        assert client.post(form.get("action") or address, fields).status_code == 302
        assert Summary.objects.filter(options__vectors="terms", trained__name="terms").count() == before + 1
    for address in (reverse("refill", args=[first.id]), reverse("new_digest", query={"summary": first.id})):
        assert rows.html_of(client.get(address)).xpath(
            "//fieldset/details[@open]//input[@checked]/@value"
        ) == [key]


def test_a_rewrite_is_model_work_and_shows_as_abstractive_with_its_version(client, user):
    name = f"house (version {publish('house', weights('graph-net')).version})"
    plain, summary = ask(user, "graph-net"), ask(user, "graph-net", model="house", rewrite=True)
    for job, queue in ((plain, Queue.EXTRACT), (summary, Queue.MODEL)):
        assert (queue_for(job), list(scheduling.ready_in(queue, Summary))) == (queue, [job])
    assert sent_weights(summary)[0].name == name

    result = core.Summary((rows.copied(CONTENT, rows.PARAGRAPHS[0]),), models={"graph-net": name})
    rows.update(summary, status=Status.SUCCEEDED, result=result.to_dict())
    facts = rows.texts(
        client.get(reverse("result", args=[summary.id])),
        "//*[@id='kind-A'] | //*[@class='column-details']//li",
    )
    assert {"abstractive", f"Model: {name}"} <= set(facts)
    assert ("Models", name) in cite(summary).facts
    assert name in as_csv([summary])


def test_the_command_adds_and_lists_a_folder(tmp_path, capsys):
    for name, content in weights("extract").files.items():
        (tmp_path / name).write_bytes(content)
    call_command("models", "--add", tmp_path, "--name", "house")
    call_command("models")
    assert capsys.readouterr().out.split()[:3] == ["house", "extract", TrainedModel.objects.get().version]
    for arguments, cause in [
        (["--add", tmp_path, "--name", "My:model"], "cannot be a model's name"),
        (["--add", tmp_path / "gone"], "cannot be opened"),
        (["--remove", "other"], "no trained model named 'other'"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("models", *arguments)


def test_a_model_is_offered_only_to_its_people(client, user, outsider, no_broker):
    def who_sees_it():
        return ["house" in one.get("/").text + one.get("/methods/").text for one in (client, outsider)]

    def share(*options):
        call_command("models", "--share=house", *options, stderr=StringIO())

    trained.publish("house", weights("graph-net"))
    assert who_sees_it() == [False, True]
    document = rows.finished(user).documents.get()
    with pytest.raises(InputError, match="no graph-net model named 'house'"):
        request_summary(user, [document], "graph-net", Options(model="house"))
    share("--for", "reader")
    assert who_sees_it() == [True, False]
    queued = request_summary(user, [document], "graph-net", Options(model="house"))
    share("--for", "outsider")
    with pytest.raises(InputError, match="withdrawn"):
        trained.pinned_weights(queued)
    share("--everyone")
    assert who_sees_it() == [True, True]
    trained.publish("house", weights("graph-net", "other documents"))
    assert who_sees_it() == [False, True]


def test_a_model_goes_with_the_only_person_it_was_for(user, outsider):
    trained.publish("house", weights("graph-net"), trained.Audience([user]))
    path = f"/people/{user.pk}/remove/"
    assert "only they could use go too: house" in outsider.get(path).text
    outsider.post(path, {"confirmed": "yes"})
    assert "house" not in outsider.get("/methods/").text
