from tests.orders.conftest import staff  # noqa: F401
