from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.urls import reverse
from django.utils import timezone

from backoffice.privacy import erasing
from backoffice.privacy.chats import Chat
from backoffice.privacy.management.naming import PersonCommand
from backoffice.privacy.search import Found


class Command(PersonCommand):
    help = "Erase one customer for good. Their orders and the log of changes stay, without them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--yes", action="store_true", help="erase; without it, only say what would go")
        parser.add_argument("--even-if-open", action="store_true", help="also with open tickets or requests")

    def handle_person(self, found: Found, options: dict[str, Any]) -> None:
        for what, count in found.counts().items():
            self.stdout.write(f"{what}: {count}")
        self._list("Their conversations, to be deleted:", found.theirs)
        self._list("Mentions, to be kept without their details:", found.mentions)
        for upload in found.waiting_uploads:
            self.stdout.write(f"An uploaded file that is not imported, to be deleted: {upload}")
        if not options["yes"]:
            raise CommandError("Nothing was erased. Add --yes to erase all of this.")
        erasing.erase(found, "the command line", even_if_open=options["even_if_open"])
        self.stdout.write("Erased here. Your shop's own system still has them.")

    def _list(self, title: str, chats: list[Chat]) -> None:
        if chats:
            self.stdout.write(title)
        for chat in chats:
            started = timezone.localtime(chat.conversation.created_at)
            link = settings.PUBLIC_URL + reverse("inbox:conversation", args=[chat.conversation.id])
            self.stdout.write(f"  {started:%Y-%m-%d %H:%M}  {link}  {chat.why}")
