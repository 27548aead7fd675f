"""Everything that differs between installations comes from the environment: see docs/configuration.md."""

from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs

from backoffice.menu import UNFOLD as UNFOLD
from common import disk
from common.database import postgres
from common.secret_keys import generated_secret, webhook_secrets

django_stubs_ext.monkeypatch()
env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
# Set for the `demo` command. The demo has a data folder of its own, and uses no real database, Redis or mail server.
DEMO = env.bool("SHOPCLERK_DEMO", False)
_usual_folder = platformdirs.user_data_dir("shopclerk-demo" if DEMO else "shopclerk")
DATA_DIR = Path(env.str("SHOPCLERK_DATA_DIR", "") or _usual_folder).resolve()
disk.make_folder(DATA_DIR, mode=0o700)

DEBUG = False
SECRET_KEY = env.str("SHOPCLERK_SECRET_KEY", "") or generated_secret(DATA_DIR)
PUBLIC_URL = env.str("SHOPCLERK_URL", "http://127.0.0.1:8000").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(PUBLIC_URL).hostname]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SECRET_KEY_FALLBACKS = env.list("SHOPCLERK_OLD_SECRET_KEYS", default=[])
PROXIES = [str(ip_network(each.strip(), False)) for each in env.list("SHOPCLERK_PROXIES", default=[])]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = bool(PROXIES)  # without a proxy to say so, no request is known to be HTTPS
    SECURE_HSTS_SECONDS = 365 * 24 * 3600

INSTALLED_APPS = [
    "config",
    "demo",
    "backoffice.accounts",
    "backoffice.backups",
    "backoffice.connections",
    "backoffice.inbox",
    "backoffice.insights",
    "backoffice.privacy",
    "backoffice.review",
    "backoffice.shop",
    "backoffice.studio",
    "assistant",
    "assistant.channels.widget",
    "assistant.tools",
    "assistant.understanding",
    "orders",
    "workflows",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
# Pages only. Requests under /api/ carry their own credentials and skip these: see common/server/lanes.py.
MIDDLEWARE = [
    "common.logs.with_request_id",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together, so that a stranger elsewhere cannot lock the owner out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "common.rest.limits.client_address"
AXES_CLIENT_STR_CALLABLE = "backoffice.accounts.log_names.unnamed"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [BASE_DIR / "locale", BASE_DIR / "locale" / "unfold"]  # django-unfold ships no Chinese
TIME_ZONE = env.str("SHOPCLERK_TIMEZONE", "UTC")

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", "") and not DEMO:
    DATABASES = {"default": env.db("DATABASE_URL")}
    DATABASES["default"]["OPTIONS"] = postgres.OPTIONS | DATABASES["default"].get("OPTIONS", {})
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "shopclerk.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Without fullfsync, macOS leaves a commit in the drive's cache.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    }

REDIS_URL = "" if DEMO else env.str("REDIS_URL", "")
_REDIS_OPTIONS = {"socket_connect_timeout": 0.25, "socket_timeout": 0.5}
_LOCAL = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
_ON_THIS_HOST = {"BACKEND": "common.cache.counts.SharedCounts", "LOCATION": str(DATA_DIR / "counts")}
# "default" only saves calls, so a process may have its own. "counts" holds limits, which processes must share.
CACHES: dict[str, dict[str, Any]] = {"default": _LOCAL, "counts": _ON_THIS_HOST}
if REDIS_URL:
    _redis = {"BACKEND": "common.cache.redis_or_local.RedisOrLocal", "LOCATION": REDIS_URL, "OPTIONS": _REDIS_OPTIONS}
    CACHES = {
        "default": _redis | {"FALLBACK": "local"},
        "counts": _redis | {"FALLBACK": "local counts"},
        "local": _LOCAL,
        "local counts": _ON_THIS_HOST,
    }
RATELIMIT_USE_CACHE = "counts"

MAIL_CONFIGURED = DEMO or bool(env.str("EMAIL_URL", ""))
DEFAULT_FROM_EMAIL = env.str("SHOPCLERK_MAIL_FROM", "shopclerk@localhost")
MAILERS: dict[str, dict[str, Any]] = {}
if DEMO:
    MAILERS["default"] = {"BACKEND": "demo.mail.Backend"}
elif env.str("EMAIL_URL", ""):
    _smtp = env.email("EMAIL_URL")
    MAILERS["default"] = {
        "BACKEND": "common.outside.smtp.Backend",
        "OPTIONS": {
            "host": _smtp["EMAIL_HOST"],
            "port": _smtp["EMAIL_PORT"],
            "username": _smtp["EMAIL_HOST_USER"],
            "password": _smtp["EMAIL_HOST_PASSWORD"],
            "use_tls": _smtp.get("EMAIL_USE_TLS", False),
            "use_ssl": _smtp.get("EMAIL_USE_SSL", False),
            "timeout": 20,
        },
    }

# Mail is optional, and HSTS for subdomains or in browsers' lists is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["mail.W001", "security.W005", "security.W021"]

MODEL = env.str("SHOPCLERK_MODEL", "")
MODEL_URL = env.str("OPENAI_BASE_URL", "") or "https://api.openai.com/v1"
MODEL_KEY = env.str("OPENAI_API_KEY", "").strip()
MODEL_OPTIONS = env.json("SHOPCLERK_MODEL_OPTIONS", {})  # more fields for each request
DAILY_TOKENS = env.int("SHOPCLERK_DAILY_TOKENS", 2_000_000)
TIERS = [tier.strip() for tier in env.list("SHOPCLERK_TIERS", default=["pattern", "classifier", "model"])]

PRIVATE_NETWORKS = [ip_network(each.strip(), False) for each in env.list("SHOPCLERK_PRIVATE_NETWORKS", default=[])]
ORDER_SERVICE_TOKEN = env.str("SHOPCLERK_ORDER_SERVICE_TOKEN", "").strip()
ORDER_SERVICE_HOST = env.str("SHOPCLERK_ORDER_SERVICE_HOST", "").strip().lower()  # the only one that gets the token
AFTERSHIP_KEY = env.str("SHOPCLERK_AFTERSHIP_KEY", "").strip()
AFTERSHIP_URL = "https://api.aftership.com/tracking/2026-07"
KUAIDI100_CUSTOMER = env.str("SHOPCLERK_KUAIDI100_CUSTOMER", "").strip()
KUAIDI100_KEY = env.str("SHOPCLERK_KUAIDI100_KEY", "").strip()
KUAIDI100_URL = "https://poll.kuaidi100.com/poll/query.do"
WEBHOOK_SECRETS = webhook_secrets(env.str("SHOPCLERK_OUTGOING_WEBHOOK_SECRET", ""))

CHAT_RATE = env.str("SHOPCLERK_CHAT_RATE", "30/m")
KEY_RATE = env.str("SHOPCLERK_KEY_RATE", "6000/m")
CLIENT_RATE = env.str("SHOPCLERK_CLIENT_RATE", "300/m")
MAX_BODY_BYTES = 64 * 1024
MAX_FILE_BYTES = 500 * 1024 * 1024  # that staff upload or import
LARGE_BODIES: dict[str, int] = {  # path prefix under /api/: the bytes that it takes once its view admits them
    f"/api/v1/{path}": 2 * 1024 * 1024 for path in ("orders", "products", "stock", "webhooks/")
}
MAX_PHOTO_BYTES = LARGE_BODIES["/api/v1/widget/photos/"] = 10 * 1024 * 1024
SHOPIFY_WEBHOOK_SECRET = env.str("SHOPCLERK_SHOPIFY_WEBHOOK_SECRET", "")
WOOCOMMERCE_WEBHOOK_SECRET = env.str("SHOPCLERK_WOOCOMMERCE_WEBHOOK_SECRET", "")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["assistant.channels.rest.keys.KeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["assistant.channels.rest.keys.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["assistant.channels.rest.throttle.CallerThrottle"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["common.rest.json_only.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.rest.json_only.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "assistant.channels.rest.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "common.rest.errors.respond",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Shopclerk",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "common.logs.JsonFormatter", "mask": "ext://assistant.understanding.masking.mask"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
