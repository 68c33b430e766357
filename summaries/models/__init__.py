"""The database's tables."""

from summaries.models.accounts import AccountLink, ApiToken, Identity, Notice, Preference
from summaries.models.arrivals import Submission, Upload, WatchedFile
from summaries.models.documents import (
    Analysis,
    Collection,
    Digested,
    Document,
    SentenceVectors,
    Tombstone,
    upload_path,
)
from summaries.models.jobs import ACTIVE, Cause, Job, Status, UuidModel, Worker
from summaries.models.results import OwnStyle, Revision, SearchEntry, Summary, SummaryInput, Version
from summaries.models.sharing import Member, Role, Share, Withheld
from summaries.models.trained import TrainedFile, TrainedModel

__all__ = [
    "ACTIVE",
    "AccountLink",
    "Analysis",
    "ApiToken",
    "Cause",
    "Collection",
    "Digested",
    "Document",
    "Identity",
    "Job",
    "Member",
    "Notice",
    "OwnStyle",
    "Preference",
    "Revision",
    "Role",
    "SearchEntry",
    "SentenceVectors",
    "Share",
    "Status",
    "Submission",
    "Summary",
    "SummaryInput",
    "Tombstone",
    "TrainedFile",
    "TrainedModel",
    "Upload",
    "UuidModel",
    "Version",
    "WatchedFile",
    "Withheld",
    "Worker",
    "upload_path",
]
