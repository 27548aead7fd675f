"""The product's settings, on a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith(("SHOPCLERK_", "OPENAI_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ["SHOPCLERK_DATA_DIR"] = tempfile.mkdtemp(prefix="shopclerk-tests-")
atexit.register(shutil.rmtree, os.environ["SHOPCLERK_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CHAT_RATE = KEY_RATE = CLIENT_RATE = "1000000/m"
