import pytest

from assistant.understanding.classifier import training
from assistant.understanding.reader import Reader
from common.outside import network
from tests.support.model_server import completion, serving
from workflows import starter


@pytest.fixture(scope="session")
def reader():
    content = starter.content()
    return Reader(content, training.train(content))


@pytest.fixture
def server(db, settings, monkeypatch):
    """The model alone reads every message, and retries do not wait long."""
    monkeypatch.setattr(network, "FIRST_PAUSE", 0.01)
    with serving(completion('{"intent": "stock"}')) as stand_in:
        settings.MODEL, settings.MODEL_URL, settings.MODEL_KEY = "tiny", stand_in.url, "sk-secret"
        settings.TIERS = ["model"]
        yield stand_in
