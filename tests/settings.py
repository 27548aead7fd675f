"""The product's settings, on a data folder that lasts for one test run. Each of pytest's workers has its own."""

import atexit
import os
import shutil
import sys
import tempfile
from urllib.parse import urlsplit

# The tests start many processes, and each would compile the product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

for _name in [name for name in os.environ if name.startswith(("SHOPCLERK_", "OPENAI_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ["SHOPCLERK_DATA_DIR"] = tempfile.mkdtemp(prefix="shopclerk-tests-")
atexit.register(shutil.rmtree, os.environ["SHOPCLERK_DATA_DIR"], ignore_errors=True)

# Every test empties the cache, so workers cannot share a Redis database. pytest-django keeps the SQL ones apart.
if os.environ.get("REDIS_URL") and "PYTEST_XDIST_WORKER" in os.environ:
    _worker = os.environ["PYTEST_XDIST_WORKER"].removeprefix("gw")
    os.environ["REDIS_URL"] = urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{_worker}").geturl()

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CHAT_RATE = KEY_RATE = CLIENT_RATE = "1000000/m"
