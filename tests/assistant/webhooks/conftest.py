from tests.support.order_service import *  # noqa: F403  its fixtures
