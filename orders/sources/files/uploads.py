"""The life of files from the upload page: kept, previewed, imported and removed."""

import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pydantic import BaseModel

from common.database.transactions import writing
from common.text import storable
from orders.models import Upload
from orders.sources.files.faults import Unreadable
from orders.sources.files.fields import Kind
from orders.sources.files.importer import Import, Options, Stage
from orders.sources.files.input_file import File
from orders.sources.files.mappings import NATIVE, Choices, suggested
from orders.sources.files.outages import OUTAGES, Stopped
from orders.sources.files.tables import UnknownLayout

# A larger import gets a process of its own, so that it takes no time from the server's turns.
LARGEST_IN_A_REQUEST = 200_000
_KEPT_FOR = timedelta(days=1)
_SILENT_FOR = timedelta(minutes=5)  # by then an import that reports no progress has died
_PREVIEWED_ROWS = 300
_PREVIEWED_RECORDS = 5
_REPORT_SIZE = 2048
_PERCENT: dict[Stage, tuple[int, int]] = {"reading": (0, 35), "checking": (35, 15), "storing": (50, 50)}


@dataclass
class Preview:
    choices: Choices
    records: list[Any] = field(default_factory=list)
    faults: Sequence[str] = ()
    remarks: Sequence[str] = ()
    unknown_statuses: Sequence[str] = ()
    layouts: list[tuple[str, str]] = field(default_factory=list)  # each file, with its layout's name
    header: Sequence[str] = ()  # of the table that a person maps, if there is one
    examples: Sequence[list[str]] = ()


def receive(kind: str, files: Sequence["UploadedFile[bytes]"], by: str) -> Upload:
    upload = Upload(kind=kind, names=[storable(file.name or "") for file in files], by=by)
    try:
        _folder(upload).mkdir(parents=True)
        for at, file in enumerate(files):
            with (_folder(upload) / str(at)).open("wb") as kept:
                kept.writelines(file.chunks())
        with writing():
            upload.save()
    except OUTAGES:
        shutil.rmtree(_folder(upload), ignore_errors=True)
        raise
    return upload


def has_files(upload: Upload) -> bool:
    return _folder(upload).is_dir()


def discard(upload: Upload) -> None:
    shutil.rmtree(_folder(upload))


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
    job = Import(cast(Kind, upload.kind), options)
    found = Preview(options.choices)
    try:
        found.records = _samples(job.preview(_files(upload), _PREVIEWED_ROWS))
    except UnknownLayout:
        raise
    except Unreadable as error:
        found.faults = error.faults
        found.unknown_statuses = job.faults.unknown_statuses
    found.remarks = job.remarks()
    for origin in job.origins:
        table = origin.table
        found.layouts.append((origin.name, _(table.layout.name) if table else NATIVE))
        if table and not found.header:
            found.choices = table.choices
            if table.choices.columns:
                found.header = table.header
                found.examples = table.examples
    return found


def _samples(records: Sequence[BaseModel]) -> list[BaseModel]:
    """The first few, and each later one that is the first to fill a field."""
    samples: list[BaseModel] = []
    seen: set[str] = set()
    for record in records:
        filled = {name for name, value in record if value}
        if len(samples) < _PREVIEWED_RECORDS or filled - seen:
            samples.append(record)
            seen |= filled
    return samples


def start(upload: Upload) -> None:
    """Raises `Stopped` where a small import meets an outage."""
    with writing():  # a double click starts it once
        waiting = Upload.objects.filter(id=upload.id, state__in=["waiting", "failed"])
        if not waiting.update(state="running", percent=0, report=[], updated_at=timezone.now()):
            return
        _report_file(upload).write_bytes(b" " * _REPORT_SIZE)
    if sum(path.stat().st_size for path in _paths(upload)) <= LARGEST_IN_A_REQUEST:
        carry_out(upload)
        return
    manage = [sys.executable, str(settings.BASE_DIR / "manage.py")]
    command = [*manage, "import_upload", str(upload.id), translation.get_language() or settings.LANGUAGE_CODE]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()


def carry_out(upload: Upload) -> None:
    job = Import(cast(Kind, upload.kind), Options.model_validate(upload.options), _Progress(upload))
    try:
        _run(upload, job)
    except Stopped as stop:
        report_stop(upload, stop)
        raise
    except OUTAGES as error:  # while the result was being saved
        unsaved = Stopped(error, job.stored, job.checked)
        report_stop(upload, unsaved)
        raise unsaved from error
    except Exception:
        _update(upload, state="failed", report=[_interrupted()])
        raise


def _run(upload: Upload, job: Import) -> None:
    try:
        counts = job.run(_files(upload))
    except Unreadable as error:
        report = [_("Nothing was imported."), *map(storable, error.faults)]
        _update(upload, state="failed", report=report, unknown_statuses=job.faults.unknown_statuses)
    else:
        _update(upload, state="done", percent=100, report=job.summary(counts))
        shutil.rmtree(_folder(upload), ignore_errors=True)


def report_stop(upload: Upload, stop: Stopped) -> None:
    """Not in the database, which may be gone, but over bytes that `start` set aside, for which a full disk has room."""
    with suppress(OSError), _report_file(upload).open("r+b") as file:
        file.write(str(stop).encode())


def notice_stop(upload: Upload) -> None:
    """Mark a running upload as failed if it has reported a stop, and save that once the database takes it."""
    if upload.state != "running":
        return
    try:
        report = _report_file(upload).read_text(encoding="utf-8", errors="replace").strip()
    except FileNotFoundError:
        return
    if report:
        upload.state = "failed"
        upload.report = [report]
        with suppress(*OUTAGES):
            _update(upload, state=upload.state, report=upload.report)


def tidy() -> None:
    """Remove files that nobody imported, which hold shoppers' details, and own up to imports that died."""
    now = timezone.now()
    for upload in Upload.objects.filter(state="running"):
        notice_stop(upload)
        if upload.state == "running" and upload.updated_at < now - _SILENT_FOR:
            with suppress(*OUTAGES):  # removing old files may be what makes room
                _update(upload, state="failed", report=[_interrupted()])
    for folder in (settings.DATA_DIR / "uploads").glob("*"):
        if folder.stat().st_mtime < (now - _KEPT_FOR).timestamp():
            shutil.rmtree(folder, ignore_errors=True)


class _Progress:
    def __init__(self, upload: Upload) -> None:
        self.upload = upload
        self.reported_at = time.monotonic()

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


def _report_file(upload: Upload) -> Path:
    return _folder(upload) / "report"


def _paths(upload: Upload) -> list[Path]:
    return [_folder(upload) / str(at) for at in range(len(upload.names))]


def _files(upload: Upload) -> list[File]:
    return [File(path, name) for path, name in zip(_paths(upload), upload.names, strict=True)]
