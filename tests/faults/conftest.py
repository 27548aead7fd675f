import pytest

from tests.support.services import Postgres


@pytest.fixture(scope="package")
def postgres():
    """Its own, since these tests crash it."""
    with Postgres() as own:
        yield own
