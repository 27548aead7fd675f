import gc
import os
import shutil
from unittest import mock

import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, settings

from assistant.channels.rest.models import ApiKey
from assistant.understanding.classifier import training
from common import jobs
from common.cache import recent
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders, store_products
from orders.types import OrderData, Product
from tests.support import shared
from tests.support import shop as sample
from tests.support.chat import Chat
from tests.support.server import SCOPES
from workflows import starter

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The shell, which Playwright itself prefers, draws no window around each page, and takes half of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
SLOWEST = (
    "tests/faults/",
    "tests/browser/",
    "tests/assistant/channels/rest/test_schema.py",
    "tests/config/test_production.py",
)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, because many tests wait for other processes."""
    return min(os.process_cpu_count() + 1, 8)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slowest files start first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays, so no collection need walk it


@pytest.fixture(scope="session", autouse=True)
def _starter_trained_once():
    """Each worker's database needs the starter's classifier, and needs it again after every transactional test."""
    train = training.train
    starters = training.fingerprint(starter.content())

    def train_once(content):
        if training.fingerprint(content) == starters:
            return shared.once("starter-classifier", lambda: train(content))
        return train(content)

    with mock.patch.object(training, "train", train_once):
        yield


@pytest.fixture(autouse=True)
def _nothing_remembered():
    translation.deactivate()  # a request leaves its language active in the thread
    recent.forget_all()
    for cache in caches.all():
        cache.clear()


class Api:
    """The REST API through Django's test client, with a key."""

    def __init__(self, scopes=SCOPES, **details):
        key = ApiKey(name="tests", scopes=list(scopes), **details)
        self.client = Client(headers={"Authorization": f"Bearer {key.generate()}"})
        key.save()

    def get(self, path):
        return self.client.get(f"/api/v1/{path}")

    def post(self, path, body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def call(self, path, body=None):
        response = self.get(path) if body is None else self.post(path, body)
        assert response.status_code == 200, response.content
        return response.json()

    def chat(self, customer=None):
        return Chat(self.call, customer)


@pytest.fixture
def make_api(db):
    return Api


@pytest.fixture
def api(db):
    return Api()


@pytest.fixture
def stock_shop(db):
    """Stores the sample products, and returns a function that stores orders."""
    store_products(Product.model_validate(row) for row in sample.PRODUCTS)
    return lambda *rows, source="own": store_orders(
        [OrderData.model_validate(row) for row in rows], OrderSource(owner=source)
    )


@pytest.fixture
def run_jobs(db):
    """Does what the worker would, here and now."""

    def run():
        while due := jobs.take_due():
            for job_id, _ in due:
                jobs.run(job_id)

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    installed = filter(None, map(shutil.which, BROWSERS))
    program = os.environ.get("CHROMIUM") or next(installed, None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    # Playwright's sync API keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=program, args=quiet)
