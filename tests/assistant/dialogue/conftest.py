import pytest

from tests.support.shop import LEO, order


@pytest.fixture
def shop(stock_shop):
    """Mia writes English, and Leo Chinese."""
    stock_shop(
        order("#1001"),
        order("#1002", skus=["SWEATER-2", "SCARF-2"], placed=2),
        order("#1003", "shipped", ["KETTLE-1"], placed=4),
        order("#1004", "delivered", ["SWEATER-2", "SCARF-1", "SCARF-1", "CANDLE-1"], placed=5),
        order("#1005", "delivered", ["KETTLE-1"], delivered=50),
        order("SO2001", skus=["CHAHU-1"], customer=LEO),
        order("SO2002", "shipped", ["MAOYI-1"], customer=LEO, placed=3),
        order("SO2003", "delivered", ["MAOYI-1", "CHAHU-1", "CHAHU-1"], customer=LEO, placed=4),
    )
    return stock_shop


@pytest.fixture
def mia(api, shop):
    return api.chat("mia")


@pytest.fixture
def leo(api, shop):
    return api.chat("leo")


@pytest.fixture
def guest(api, shop):
    return api.chat()


@pytest.fixture
def talk(mia, leo):
    """Plays "a | b | c" as whichever shopper writes that language."""
    return lambda script: (mia if script.isascii() or "’" in script else leo).say(*script.split(" | "))
