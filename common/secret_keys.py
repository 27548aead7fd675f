"""The secret key of an installation that was given none."""

import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from common import disk


def generated_secret(folder: Path) -> str:
    file = folder / "secret_key"
    if not file.exists():
        # Linking fails if the name is taken, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            disk.sync(draft.fileno())
            file.hardlink_to(draft.name)
        disk.sync_folder(folder)
    return file.read_text().strip()


def webhook_secrets(listed: str) -> list[str]:
    """There are two while one replaces the other."""
    found = listed.replace(",", " ").split()
    if not all(re.fullmatch(r"whsec_(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2,3}={0,2})?", each) for each in found):
        raise ImproperlyConfigured("SHOPCLERK_OUTGOING_WEBHOOK_SECRET must be whsec_ and 24 bytes or more in base64.")
    return found
