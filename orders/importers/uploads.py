"""The life of files from the upload page: kept, previewed, imported and removed."""

import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from common.db import writing
from common.text import storable
from orders.importers.faults import Unreadable
from orders.importers.fields import Kind
from orders.importers.files import File
from orders.importers.mappings import Choices, suggested
from orders.importers.run import Import, Options, Stage
from orders.importers.tables import UnknownLayout
from orders.models import Upload

# A larger import gets a process of its own, so that it takes no time from the server's turns.
LARGEST_IN_A_REQUEST = 200_000
_KEPT_FOR = timedelta(days=1)
_SILENT_FOR = timedelta(minutes=5)  # by then an import that reports no progress has died
_PERCENT: dict[Stage, tuple[int, int]] = {"reading": (0, 35), "checking": (35, 15), "storing": (50, 50)}


@dataclass
class Preview:
    choices: Choices
    records: list[Any] = field(default_factory=list)
    faults: Sequence[str] = ()
    unknown_statuses: Sequence[str] = ()
    layouts: list[tuple[str, str]] = field(default_factory=list)  # each file, with its layout's name
    header: Sequence[str] = ()  # of the table that a person maps, if there is one
    examples: Sequence[list[str]] = ()


def receive(kind: str, files: Sequence["UploadedFile[bytes]"], by: str) -> Upload:
    upload = Upload(kind=kind, names=[storable(file.name or "") for file in files], by=by)
    _folder(upload).mkdir(parents=True)
    for at, file in enumerate(files):
        with (_folder(upload) / str(at)).open("wb") as kept:
            kept.writelines(file.chunks())
    with writing():
        upload.save()
    return upload


def has_files(upload: Upload) -> bool:
    return _folder(upload).is_dir()


def preview(upload: Upload) -> Preview:
    options = Options.model_validate(upload.options)
    try:
        return _preview(upload, options)
    except UnknownLayout as unknown:
        options.choices.columns = suggested(cast(Kind, upload.kind), unknown.header)
        try:
            return _preview(upload, options)
        except UnknownLayout as still:
            faults = still.faults if options.choices.columns else ()
            return Preview(options.choices, faults=faults, header=unknown.header, examples=unknown.examples)


def _preview(upload: Upload, options: Options) -> Preview:
    job, found = Import(cast(Kind, upload.kind), options), Preview(options.choices)
    try:
        found.records = job.preview(_files(upload), rows=300, shown=10)
    except UnknownLayout:
        raise
    except Unreadable as error:
        found.faults, found.unknown_statuses = error.faults, job.faults.unknown_statuses
    for origin in job.origins:
        table = origin.table
        found.layouts.append((origin.name, _(table.layout.name) if table else "JSON Lines"))
        if table and not found.header:
            found.choices = table.choices
            if table.choices.columns:
                found.header, found.examples = table.header, table.examples
    return found


def start(upload: Upload) -> None:
    with writing():  # a double click starts it once
        waiting = Upload.objects.filter(id=upload.id, state__in=["waiting", "failed"])
        if not waiting.update(state="running", percent=0, report=[], updated_at=timezone.now()):
            return
    if sum(path.stat().st_size for path in _folder(upload).iterdir()) <= LARGEST_IN_A_REQUEST:
        carry_out(upload)
        return
    manage = [sys.executable, str(settings.BASE_DIR / "manage.py")]
    command = [*manage, "import_upload", str(upload.id), translation.get_language() or settings.LANGUAGE_CODE]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()


def carry_out(upload: Upload) -> None:
    job = Import(cast(Kind, upload.kind), Options.model_validate(upload.options), _Progress(upload))
    try:
        counts = job.run(_files(upload))
    except Unreadable as error:
        report = [_("Nothing was imported."), *map(storable, error.faults)]
        _update(upload, state="failed", report=report, unknown_statuses=job.faults.unknown_statuses)
    except Exception:
        _update(upload, state="failed", report=[_interrupted()])
        raise
    else:
        _update(upload, state="done", percent=100, report=job.summary(counts))
        shutil.rmtree(_folder(upload))


def tidy() -> None:
    """Remove files that nobody imported, which hold shoppers' details, and own up to imports that died."""
    now = timezone.now()
    for upload in Upload.objects.filter(state="running", updated_at__lt=now - _SILENT_FOR):
        _update(upload, state="failed", report=[_interrupted()])
    for folder in (settings.DATA_DIR / "uploads").glob("*"):
        if folder.stat().st_mtime < (now - _KEPT_FOR).timestamp():
            shutil.rmtree(folder, ignore_errors=True)


class _Progress:
    def __init__(self, upload: Upload) -> None:
        self.upload, self.reported_at = upload, time.monotonic()

    def __call__(self, stage: Stage, done: int, total: int) -> None:
        if time.monotonic() > self.reported_at + 1:
            self.reported_at = time.monotonic()
            start, share = _PERCENT[stage]
            _update(self.upload, percent=start + share * done // max(total, 1))


def _interrupted() -> str:
    return _("The import stopped before its end. It is safe to start it again.")


def _update(upload: Upload, **values: Any) -> None:
    with writing():
        Upload.objects.filter(id=upload.id).update(updated_at=timezone.now(), **values)


def _folder(upload: Upload) -> Path:
    return Path(settings.DATA_DIR, "uploads", str(upload.id))


def _files(upload: Upload) -> list[File]:
    return [File(_folder(upload) / str(at), name) for at, name in enumerate(upload.names)]
