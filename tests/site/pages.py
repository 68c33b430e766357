"""An address for every page, with rows behind it, for the tests that walk them all."""

from dataclasses import asdict, replace
from uuid import uuid4

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.timezone import now

from summaries.core import analysis as found
from summaries.core import summary as core
from summaries.core.document import BlockKind, PageStart, Rating
from summaries.models import ApiToken, Notice, OwnStyle, Role, Status, Upload, Version
from summaries.services import analyses, collections, sharing
from summaries.services.summaries import request_answer
from summaries.services.tokens import create_token
from summaries.services.tokens import digest as hashed
from tests.site import rows
from tests.site.comparisons import read_document
from tests.site.digests import finished_digest
from tests.site.written import PARTIAL, find_points

FRAGMENTS = (
    "progress",
    "points",
    "find_sentences",
    "document_keywords",
    "collection_keywords",
    "document_contents",
)


def ids_of(summary, wording="Mine"):
    """A row for each kind of id that a route takes."""
    owner, document = summary.owner, summary.documents.get()
    copied = summary.content().sentences[0]
    sentences = [asdict(copied), asdict(replace(copied, text=wording, kind=core.SentenceKind.EDITED))]
    upload = Upload.objects.create(
        owner=owner, batch=uuid4(), file_name=wording, document=document, summary=summary
    )
    Upload.objects.create(owner=owner, batch=upload.batch, file_name=wording, refusal=wording)
    token = ApiToken.objects.get(sha256=hashed(create_token(owner, wording)))
    collection = collections.create(owner, wording, [document])
    colleague, _ = User.objects.get_or_create(username="colleague")
    sharing.set_member(collection, colleague, Role.VIEWER)
    sharing.share(summary, colleague)
    return {
        "member_id": collection.members.get().pk,
        "notice_id": Notice.objects.create(user=owner, text=wording).id,
        "summary_id": summary.id,
        "document_id": document.id,
        "old_id": document.id,
        "new_id": document.id,
        "batch_id": upload.batch,
        "version_id": Version.objects.create(
            summary=summary, author=summary.owner, name=wording, sentences=sentences
        ).id,
        "token_id": token.id,
        "person_id": owner.pk,
        "link_id": uuid4(),
        "style_id": OwnStyle.objects.update_or_create(
            owner=owner, name=wording[:60], headings=[[wording, wording]]
        )[0].id,
        "collection_id": collection.id,
    }


def path_with(route, ids):
    return reverse(route.name, kwargs={name: ids[name] for name in route.pattern.converters})


def loop_result(content, wording="In short."):
    first = content.sentences[0]
    copied = rows.copied(content, content.text[first.start : first.end])
    rewritten = replace(rows.rewritten(content, wording, copied.text), checks_passed=True)
    loop = core.Round(wording, copied.sources, (core.Candidate(0, wording, -1.0),), wording, 0.5)
    return core.Summary((copied, rewritten), notes=(wording,), extractive=(copied,), rounds=(loop,))


def analysed(document, collection, wording):
    """Gives both their keywords, as a worker would."""
    quoted = found.Headline(wording, rows.source_of(document.content(), wording))
    places = ((quoted.source.start, quoted.source.end),)
    keywords, topics = (found.Keyword(wording, 1, places),), (found.Topic((wording,), 1, places),)
    result = found.DocumentAnalysis(keywords, topics, quoted, quoted, (wording,))
    rows.update(analyses.of_document(document), status=Status.SUCCEEDED, result=asdict(result))
    mention = found.Mention("amount", wording, places[0], quoted.source)
    contents = found.Contents((found.Chapter(wording, quoted.source),), (mention,), (wording,))
    rows.update(analyses.contents_of(document), status=Status.SUCCEEDED, result=asdict(contents))
    chinese = replace(rows.document_of("河水上涨了。"), language="zh")
    collections.add(collection.owner, collection, [read_document(document.owner, chinese)])
    pairing = found.Pairing((found.KeywordPair(wording, "河水", 0.9),), (wording,), (wording,), (wording,))
    rows.update(analyses.of_collection(collection), status=Status.SUCCEEDED, result=asdict(pairing))


def styled(user, wording):
    """A summary of reviews with a theme and an empty heading, and two questions about it."""
    content = replace(
        rows.document_of(wording, "It broke."),
        pages=(PageStart(0, 2),),
        page_unit="row",
        ratings=(Rating(2, 50),),
    )
    quoted = rows.copied(content, wording)
    theme = replace(quoted, aspect=wording, origin=wording, backing=quoted.sources, ratings=((5.0, 1),))
    result = core.Summary(
        (theme,), headings=(wording, "Disliked"), not_found=("Disliked",), is_list=True, ratings=((5.0, 2),)
    )
    summary = rows.finished(user, content, result)
    rows.update(summary, options=summary.options | {"style": "reviews"})
    asked = None
    for sentences in ((quoted,), ()):
        asked = request_answer(user, [summary.documents.get()], wording, follows=asked)
        answer = core.Summary(sentences, "ask", extractive=(quoted,))
        rows.update(asked, status=Status.SUCCEEDED, result=answer.to_dict())
    return summary, asked


def every_page(user, wording):
    """Addresses by name, with `wording` wherever a user's text can stand; and the ids that forms take."""
    blocks = [(f"{wording} | {wording}", kind) for kind in BlockKind]
    content = rows.document_of(*blocks, pages=[PageStart(0, 1)])
    result = replace(loop_result(content, wording), reading=PARTIAL)
    done = rows.finished(user, content, result, title=wording)
    find_points(
        done,
        (
            replace(
                result.sentences[1],
                text=f"Also {wording}",
                origin=wording,
                sources=(rows.source_of(content, wording),),
            ),
        ),
    )
    rows.update(done, options=done.options | {"focus": wording})
    rows.update(done.documents.get(), file_name=wording)
    ids = ids_of(done, wording)
    failed = rows.queued(user, wording, wording)
    unread = rows.update(failed.documents.get(), status=Status.FAILED, error=wording, finished_at=now())
    asking = rows.update(rows.queued(user).documents.get(), status=Status.FAILED, columns=[wording])
    running = rows.running(user, rows.document_of(wording, "Still running."), done.content().extractive)
    digest = finished_digest(user, wording)
    analysed(done.documents.get(), digest.collection, wording)
    reviews, unanswered = styled(user, wording)
    Notice.objects.all().delete()  # or its wording would stand on every page
    version = f"v.{ids['version_id']}"

    def address(name, *args, **query):
        return reverse(name, args=args, query=query)

    pages = {name: address(name, done.id) for name in ("refill", "timeline", "find_sentences")}
    pages |= {name: address(name) for name in ("history", "documents", "account", "collections", "status")}
    pages |= {
        "comparison": address("result", done.id, show=[f"{done.id}.extractive", done.id, version]),
        "running": address("result", running.id),
        "failed": address("result", failed.id),
        "refused": address("result", done.id, show=failed.id),
        "progress": address("progress", done.id, needs_source=""),
        "points": address("points", done.id, column=done.id),
        "edit": address("edit", done.id, version=ids["version_id"]),
        "delete_version": address("delete_version", ids["version_id"]),
        "document": address("document", ids["document_id"]),
        "unread": address("document", unread.id),
        "column": address("document", asking.id),
        "batch": address("batch", ids["batch_id"]),
        "collection": address("collection", digest.collection_id),
        "delete_collection": address("delete_collection", digest.collection_id),
        "digest": address("result", digest.id),
        "review": address("edit", done.id, review=1),
        "edit_digest": address("edit", digest.id),
        "new_digest": address("new_digest", batch=ids["batch_id"]),
        "document_keywords": address("document_keywords", ids["document_id"]),
        "collection_keywords": address("collection_keywords", digest.collection_id),
        "reviews": address("result", reviews.id),
        "rows": address("rows", reviews.id, theme=1),
        "answer": address("result", unanswered.follows_id),
        "unanswered": address("result", unanswered.id),
        "asked_document": address("document", reviews.documents.get().id),
        "styles": address("styles"),
        "edit_style": address("edit_style", ids["style_id"]),
        "document_contents": address("document_contents", ids["document_id"]),
        "share": address("share", done.id),
        "shared": address("shared"),
        "shared_collection": address("collection", ids["collection_id"]),
        "remove_member": address("remove_member", ids["collection_id"], ids["member_id"]),
        "changes": address("changes", ids["document_id"], reviews.documents.get().id),
        "changes_unread": address("changes", ids["document_id"], unread.id),
        "search": address("history", query=wording),
    }
    return pages, {"summary": done.id, "document": ids["document_id"], "version": version}
