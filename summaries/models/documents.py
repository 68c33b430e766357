"""Documents, what is kept of them, and their collections."""

from django.conf import settings
from django.db import models

from summaries.core import document as core_document
from summaries.models.jobs import Job, Status, UuidModel


def upload_path(document: "Document", filename: str) -> str:
    # The user's file name never becomes part of a path.
    return document.id.hex


class Document(Job):
    """An upload, a link or a pasted text, and the job of reading it."""

    title = models.CharField(max_length=300)
    title_is_given = models.BooleanField(default=False)  # otherwise the title read from the file replaces it
    file = models.FileField(upload_to=upload_path)
    file_name = models.CharField(max_length=255)  # its ending chooses the reader
    url = models.TextField(
        blank=True, db_default=""
    )  # if a worker fetches the file; `file` is empty until then
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, db_index=True)
    columns = models.JSONField(default=list, blank=True)  # the choices, if a table's text column is ambiguous
    column = models.TextField(blank=True)  # the one that the user chose
    choices = models.JSONField(null=True, blank=True)  # the form's, while its text is being checked first
    attachments = models.ManyToManyField("self", symmetrical=False, related_name="mails")  # an e-mail's

    text = models.TextField(blank=True)
    layout = models.JSONField(null=True, blank=True)
    words = models.PositiveIntegerField(default=0)
    reader_version = models.PositiveSmallIntegerField(db_default=1)  # set with the text

    class Meta:
        indexes = [models.Index(fields=["owner", "-created_at", "id"])]

    @property
    def needs_column(self) -> bool:
        return self.status == Status.FAILED and bool(self.columns)

    @property
    def needs_fetching(self) -> bool:
        """A link has no checksum until it is fetched, nor after Try again."""
        return bool(self.url) and not self.sha256

    @property
    def stage(self) -> str:
        return str(self.progress.get("stage") or "Reading")

    @property
    def is_outdated(self) -> bool:
        return self.status == Status.SUCCEEDED and self.reader_version < core_document.READER_VERSION

    def content(self, lazily: bool = True) -> core_document.Document:
        assert self.layout is not None, "the document has not been read"
        return core_document.Document.from_layout(self.text, self.layout, lazily)


class SentenceVectors(models.Model):
    """A run of a document's embeddings, kept so that no worker computes them again."""

    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="vectors")
    embedder = models.TextField()
    digest = models.CharField(
        max_length=64
    )  # of the embedder and the starts, so that two jobs store one copy
    starts = models.BinaryField()
    vectors = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "digest"], name="one_copy_of_vectors")]

    def __str__(self) -> str:
        return f"{self.document_id} {self.embedder}"


class Tombstone(models.Model):
    """Records a deleted document's file until it is removed. The sweeper removes only these files."""

    name = models.CharField(max_length=100, primary_key=True)

    def __str__(self) -> str:
        return self.name


class Collection(UuidModel):
    """A named set of documents, which can be digested again as it grows."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=100)
    documents = models.ManyToManyField(Document, related_name="collections")


class Digested(models.Model):
    """A document that a person's digest of the collection has read. It outlasts the digest."""

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="digested")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="+")
    still_new = models.JSONField(default=list, blank=True)  # the start and end of each span not yet shown

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "user", "document"], name="digested_once_each")
        ]

    def __str__(self) -> str:
        return f"{self.collection_id} {self.document_id}"


class Analysis(Job):
    """A document's keywords, written title or contents, a collection's keyword pairs, or more points."""

    TITLE = "title "  # opens the subject of a written title. It waits for the writer, and keywords need not
    CONTENTS = "contents "
    POINTS = "points "

    documents = models.ManyToManyField(Document, related_name="analyses")
    collection = models.ForeignKey(
        Collection, null=True, blank=True, on_delete=models.CASCADE, related_name="analyses"
    )
    summary = models.ForeignKey(  # the one that its points are for
        "Summary", null=True, blank=True, on_delete=models.CASCADE, related_name="analyses"
    )
    subject = models.CharField(max_length=64, unique=True)  # made from the fields above, to avoid repeats
    # Of core.analysis: a DocumentAnalysis, Headline, Contents or Pairing. For points, a core Summary.
    result = models.JSONField(null=True, blank=True)
