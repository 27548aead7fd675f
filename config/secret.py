"""The secret key of an installation that was given none."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def generated_secret(folder: Path) -> str:
    file = folder / "secret_key"
    if not file.exists():
        # Linking fails if the name is taken, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            file.hardlink_to(draft.name)
    return file.read_text().strip()
