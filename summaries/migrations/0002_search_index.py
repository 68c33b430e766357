"""The database's own index of SearchEntry.terms, which it keeps in step through any write or cascade."""

from functools import partial
from typing import Any

from django.db import migrations

_ADD = "INSERT INTO summaries_search(rowid, terms) VALUES (new.id, new.terms);"
_REMOVE = "INSERT INTO summaries_search(summaries_search, rowid, terms) VALUES ('delete', old.id, old.terms);"
_TRIGGERS = {"insert": _ADD, "delete": _REMOVE, "update": _REMOVE + _ADD}

# The terms are already split and folded, so each database need only cut at the spaces.
CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE summaries_search USING fts5("
        "terms, content=summaries_searchentry, content_rowid=id, tokenize=ascii, columnsize=0)",
        *(
            f"CREATE TRIGGER summaries_search_{event} AFTER {event} ON summaries_searchentry BEGIN {body} END"
            for event, body in _TRIGGERS.items()
        ),
        "INSERT INTO summaries_search(summaries_search) VALUES ('rebuild')",
    ],
    "postgresql": [
        "ALTER TABLE summaries_searchentry ADD vector tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '))) STORED",
        "CREATE INDEX summaries_search ON summaries_searchentry USING gin (vector)",
    ],
}
DROP = {
    "sqlite": [*(f"DROP TRIGGER summaries_search_{e}" for e in _TRIGGERS), "DROP TABLE summaries_search"],
    "postgresql": ["ALTER TABLE summaries_searchentry DROP vector"],
}


def execute(statements: dict[str, list[str]], apps: Any, editor: Any) -> None:
    for statement in statements[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("summaries", "0001_initial")]
    operations = [migrations.RunPython(partial(execute, CREATE), partial(execute, DROP))]
