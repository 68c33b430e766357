"""What must happen however a row is saved or deleted, through a cascade or from a shell too."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from summaries.models import Document, Version
from summaries.services import deletion, indexing


@receiver(pre_delete, sender=Document)
def _before_deleting_document(instance: Document, **_: Any) -> None:
    deletion.clear_away(instance)


@receiver(pre_delete, sender=Version)
def _before_deleting_version(**_: Any) -> None:
    deletion.erase_remnants_on_commit()


@receiver(post_save, sender=Version)
def _after_saving_version(instance: Version, raw: bool, **_: Any) -> None:
    if not raw:  # `loaddata` restores the search entries too
        indexing.index_version(instance)
