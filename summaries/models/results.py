"""Summaries and answers, their versions and styles, and the search index."""

from django.conf import settings
from django.db import models

from summaries.core import summary as core_summary
from summaries.core.catalog import ASK, DEFAULT_METHOD
from summaries.core.request import Options
from summaries.core.styles import Division
from summaries.models.documents import Collection, Document
from summaries.models.jobs import Job, UuidModel
from summaries.models.trained import TrainedModel

_HISTORY_FIELDS = ["-created_at", "id", "owner", "shared_in", "method"]


class Summary(Job):
    """A request for a summary and, once it has succeeded, the result, which never changes.

    A question is one too, with the method "ask" and the question as its focus.
    """

    documents = models.ManyToManyField(Document, through="SummaryInput", related_name="summaries")
    title = models.CharField(max_length=300, blank=True)  # empty unless renamed: its documents name it
    collection = models.ForeignKey(
        Collection, null=True, blank=True, on_delete=models.SET_NULL, related_name="digests"
    )
    # Whose members may read it. With an index of its own, SQLite would read every row to sort History.
    shared_in = models.ForeignKey(
        Collection, null=True, blank=True, on_delete=models.SET_NULL, related_name="work", db_index=False
    )
    as_of = models.DateTimeField(null=True, blank=True)  # if it repeats a digest: when that one was made
    method = models.CharField(max_length=40)
    options = models.JSONField()  # the fields of core.request.Options
    trained = models.ManyToManyField(TrainedModel, blank=True)  # the versions that were current when queued
    preview = models.JSONField(default=list, blank=True)  # extractive sentences, shown while the loop runs
    result = models.JSONField(null=True, blank=True)
    follows = models.ForeignKey(  # the question before this one
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta:
        indexes = [
            models.Index(fields=["owner", "-created_at", "id"]),
            # History is counted and sorted from these alone, since the rows are large.
            models.Index(fields=_HISTORY_FIELDS, name="history"),
            models.Index(fields=["status", *_HISTORY_FIELDS], name="history_by_status"),
        ]

    @property
    def is_question(self) -> bool:
        return self.method == ASK.name

    @property
    def instruction(self) -> str:
        """Empty unless it is a revision."""
        return self.options.get("instruction", "")

    @property
    def is_written_prose(self) -> bool:
        """A chat model wrote it, and so can add to it or revise it. Not so themes, which are counted."""
        if self.method != DEFAULT_METHOD or not (self.result and self.result.get("reading")):
            return False
        return Options(**self.options).chosen_style().division is not Division.THEMES

    def content(self) -> core_summary.Summary:
        assert self.result is not None, "the summary has not succeeded"
        return core_summary.Summary.from_dict(self.result)


class Revision(models.Model):
    """What a revised summary starts from. It is a copy, since the original may be added to or deleted."""

    summary = models.OneToOneField(
        Summary, primary_key=True, on_delete=models.CASCADE, related_name="revision"
    )
    base = models.JSONField()  # a core.summary.Summary

    def __str__(self) -> str:
        return str(self.summary_id)

    def content(self) -> core_summary.Summary:
        return core_summary.Summary.from_dict(self.base)


class SummaryInput(models.Model):
    summary = models.ForeignKey(Summary, on_delete=models.CASCADE, related_name="inputs")
    document = models.ForeignKey(Document, on_delete=models.CASCADE)
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["summary", "position"], name="one_input_a_position")]

    def __str__(self) -> str:
        return f"{self.summary_id} #{self.position}"


class Version(UuidModel):
    """A person's own edit of a summary. Each save makes a new one."""

    summary = models.ForeignKey(Summary, on_delete=models.CASCADE, related_name="versions")
    author = models.ForeignKey(  # None once their account is removed
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=100)
    sentences = models.JSONField()
    # Made by adding a point. Further points go into it, or each click would leave another version.
    collects_points = models.BooleanField(db_default=False)
    # Who went through its written sentences before saving it. A name, so that it outlasts the account.
    reviewed_by = models.CharField(max_length=150, blank=True, db_default="")

    @property
    def author_name(self) -> str:
        return self.author.username if self.author else "a former colleague"

    def content(self) -> tuple[core_summary.SummarySentence, ...]:
        return tuple(map(core_summary.SummarySentence.from_dict, self.sentences))


class OwnStyle(UuidModel):
    """A user's own list of headings. A summary keeps a copy of them."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    name = models.CharField(max_length=60)
    headings = models.JSONField()  # each a name, and what it looks for

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_style_a_name")]


class SearchEntry(models.Model):
    """A run of search terms from a document, a summary or a version. The database indexes `terms` itself.

    SQLite alters a table by remaking it, which drops the triggers of migration 0002: add them again.
    """

    document = models.ForeignKey(Document, null=True, blank=True, on_delete=models.CASCADE)
    summary = models.ForeignKey(Summary, null=True, blank=True, on_delete=models.CASCADE)
    version = models.ForeignKey(Version, null=True, blank=True, on_delete=models.CASCADE)
    is_title = models.BooleanField()  # kept apart, so that renaming does not index the text again
    terms = models.TextField()

    def __str__(self) -> str:
        return str(self.pk)
