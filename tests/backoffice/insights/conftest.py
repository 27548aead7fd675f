import pytest

from backoffice.insights import report, rollup
from backoffice.insights.models import Total
from tests.support.shop import LEO, order


@pytest.fixture
def shop(stock_shop):
    stock_shop(
        order("#1001", "shipped"),
        order("#1002", "paid"),
        order("#1003", "delivered"),
        order("#1004", "packing"),
        order("#1005", "paid", placed=9),
        order("#2001", "shipped", customer=LEO),
    )


@pytest.fixture
def figures(db):
    """Runs the roll-up, and returns every figure that is not zero."""

    def count():
        rollup.roll_up()
        return +report.summed(Total.objects.all())

    return count
