"""A table's column named "Note" used to become the note that shoppers see, without anybody choosing that.

An order does not say where its note came from. So where such a table may have been imported, every note is hidden
until staff show it again. None is lost.
"""

import json
import re
from itertools import batched
from typing import Any

from django.db import migrations, models

_PRESELECTED = "note"
_NATIVE_FILES = (".jsonl", ".ndjson", ".json")


def _without_preselected(columns: dict[str, str]) -> dict[str, str]:
    return {
        header: field
        for header, field in columns.items()
        if (re.sub(r"[\W_]+", "", header).casefold(), field) != (_PRESELECTED, "note")
    }


def _mend_mappings(ColumnMapping: Any) -> bool:
    """Says whether any had the column."""
    found = False
    for mapping in ColumnMapping.objects.filter(kind="orders"):
        columns = mapping.choices.get("columns", {})
        kept = _without_preselected(columns)
        if kept != columns:
            found = True
            ColumnMapping.objects.filter(pk=mapping.pk).update(choices=mapping.choices | {"columns": kept})
    return found


def _may_have_stored_notes(upload: Any) -> bool:
    if upload.state == "waiting":
        return False
    if columns := upload.options.get("choices", {}).get("columns"):
        return len(_without_preselected(columns)) < len(columns)
    # A table whose headers were all field names needed no mapping, and its headers were not kept.
    return not all(name.lower().endswith(_NATIVE_FILES) for name in upload.names)


def _mend_uploads(Upload: Any) -> None:
    """Those that can still be imported. An empty tick there was no wish to make copies, either."""
    for upload in Upload.objects.filter(kind="orders").exclude(state="done"):
        choices = upload.options.get("choices", {})
        choices = choices | {"columns": _without_preselected(choices.get("columns", {}))}
        options = upload.options | {"choices": choices, "own": upload.options.get("own") or None}
        Upload.objects.filter(pk=upload.pk).update(options=options)


def _hide_notes(Order: Any) -> None:
    noted = Order.objects.filter(document__contains='"note":').exclude(source="remote")
    for ids in batched(list(noted.values_list("pk", flat=True)), 500, strict=False):
        for row in Order.objects.filter(pk__in=ids):
            document = json.loads(row.document)
            row.hidden_note = document.pop("note", "")
            row.document = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
            row.version += 1
            row.save(update_fields=["hidden_note", "document", "version"])


def hide_unchosen_notes(apps: Any, schema_editor: Any) -> None:
    Upload = apps.get_model("orders", "Upload")
    was_uploaded = any(map(_may_have_stored_notes, Upload.objects.filter(kind="orders")))
    was_mapped = _mend_mappings(apps.get_model("orders", "ColumnMapping"))
    _mend_uploads(Upload)
    if was_uploaded or was_mapped:
        _hide_notes(apps.get_model("orders", "Order"))


class Migration(migrations.Migration):
    dependencies = [("orders", "0001_initial")]

    operations = [
        migrations.AddField(model_name="order", name="hidden_note", field=models.TextField(blank=True)),
        migrations.RunPython(hide_unchosen_notes, migrations.RunPython.noop),
    ]
