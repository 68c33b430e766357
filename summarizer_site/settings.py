"""Settings. docs/operating.md lists the environment variables."""

import os
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port

from summaries.core import limits
from summarizer_site import environment
from summarizer_site.data_folder import prepare_data_folder, secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
try:
    DATA_DIR = prepare_data_folder()
    SECRET_KEY = secret_key(DATA_DIR)
except OSError as error:
    sys.exit(f"The data folder cannot be used: {error}. Choose another with SUMMARIZER_DATA_DIR.")

DEBUG = False
ROOT_URLCONF = "summarizer_site.urls"
WSGI_APPLICATION = "summarizer_site.wsgi.application"

PUBLIC_URL = environment.public_url()
BEHIND_TLS = PUBLIC_URL.startswith("https:")
TRUSTED_PROXY = environment.trusted_proxy(default="127.0.0.1" if BEHIND_TLS else "")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if BEHIND_TLS:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    # Less than the year that the HSTS preload list requires, so that nobody can submit this host to it.
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{
            name: ["'self'"]
            for name in ("script-src", "style-src", "img-src", "media-src", "connect-src", "form-action")
        },
    }
}

MAX_QUEUED_JOBS = environment.positive_number("SUMMARIZER_MAX_QUEUED_JOBS", 5_000)
MAX_STORAGE_MB = environment.positive_number("SUMMARIZER_MAX_STORAGE_MB", 20_480)
LINKS = environment.is_on("SUMMARIZER_LINKS")
LINK_NETWORKS = environment.link_networks()
SIGN_ON = environment.sign_on()
PASSWORDS = environment.is_on("SUMMARIZER_PASSWORDS")
if not (PASSWORDS or SIGN_ON):
    sys.exit("SUMMARIZER_PASSWORDS=off needs SUMMARIZER_OIDC_ISSUER, or nobody could log in.")
TOKEN_DAYS = environment.positive_number("SUMMARIZER_OIDC_TOKEN_DAYS", 30)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "ninja",  # for its copy of Swagger UI, which would otherwise come from a CDN
    "summaries",
    "workers",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",  # first, so that static files and redirects have the policy too
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "summaries.http.failed_uploads.FailedUploadMiddleware",  # before any that reads a form
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "summaries.http.repeats.RepeatMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "summaries.http.dead_ends.DeadEndMiddleware",
    "summaries.http.quota.QuotaMiddleware",
    "axes.middleware.AxesMiddleware",
]

# A wheel carries the templates and a page of the manual inside this package; a checkout has them beside it.
_files = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DOCS_DIR = _files / "docs"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_files / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "summaries.http.context.login",
            ],
        },
    }
]

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "summarizer.sqlite3"}
if _url := os.environ.get("DATABASE_URL"):
    try:
        # Each request connects anew: only connecting has a time limit, should the server freeze.
        _database = dict(dj_database_url.parse(_url))
    except ValueError:
        sys.exit("DATABASE_URL must look like postgresql://user:password@host/name, with symbols %-encoded.")
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # A deferred transaction that later writes fails at once when another process holds the lock.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
else:
    # A worker's connection to a host that has gone would otherwise wait for a quarter of an hour or more.
    _limits = {
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
    }
    _database["OPTIONS"] = _limits | _database.get("OPTIONS", {})
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = os.environ.get("REDIS_URL", "")
# Celery would take a bare host:port for an AMQP server, and no job would ever run.
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    sys.exit("REDIS_URL must look like redis://host:6379/0.")

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "upload"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name alone, anyone could lock anyone out. By address alone, one user could lock out a whole office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username", "next"]  # a mistyped password, a search
# Cookies ignore ports, so Django's usual names would collide with any other Django site on this machine.
SESSION_COOKIE_NAME = "summarizer_session"
CSRF_COOKIE_NAME = "summarizer_csrf"
CSRF_FAILURE_VIEW = "summaries.http.errors.csrf_failure"

STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True  # no collectstatic step

MEDIA_ROOT = DATA_DIR / "uploads"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MAX_FILE_BYTES  # pasted text
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000  # in one request; with JavaScript, each file has its own

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "summarizer_site.logs.PrivateFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"outages": {"()": "summarizer_site.logs.WithoutOutages"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["outages"]},
        "waitress.queue": {"level": "ERROR"},
        "workers": {"level": "INFO"},
    },
}
