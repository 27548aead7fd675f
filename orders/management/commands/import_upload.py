from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from orders.models import Upload
from orders.sources.files import uploads
from orders.sources.files.outages import OUTAGES, Stopped


class Command(BaseCommand):
    help = "Import the files of one upload. The upload page starts this for large files."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")
        parser.add_argument("language", help="of the report")

    def handle(self, *args: Any, **given: Any) -> None:
        with translation.override(given["language"]):
            try:
                uploads.carry_out(Upload.objects.get(id=given["id"], state="running"))
            except Stopped as stop:
                raise CommandError(str(stop)) from None
            except OUTAGES as error:  # before it began
                unbegun = Stopped(error)
                uploads.report_stop(Upload(id=given["id"]), unbegun)
                raise CommandError(str(unbegun)) from None
