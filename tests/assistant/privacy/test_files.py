"""What the real server leaves on disk, and in a backup."""

import gzip

from tests.support.server import Server
from tests.support.shop import LEO, PRODUCTS, order

MAYA = {"id": "c-70417", "name": "Maya Holt", "email": "maya.holt@example.org", "phone": "+15035550164"}
TRACES = [b"Maya Holt", b"maya.holt", b"5035550164", b"c-70417"]
ORDERS = [order(f"#{1000 + number}", customer=LEO if number % 9 else MAYA) for number in range(200)]


def traces_in(data):
    return [trace for trace in TRACES if trace in data]


def test_no_file_keeps_an_erased_customer_and_a_restored_shop_keeps_them_out(tmp_path):
    backup = tmp_path / "shop.gz"
    with Server("") as server, Server(SHOPCLERK_SECRET_KEY="another " * 8) as restored:

        def on_disk():
            return traces_in(b"".join(file.read_bytes() for file in server.folder.glob("shopclerk.sqlite3*")))

        server.load(products=PRODUCTS, copies=ORDERS).start()
        server.chat(MAYA["id"]).say("where is #1000?")
        server.chat().say("a gift for Maya Holt")
        assert on_disk() == TRACES
        server.manage("erase_customer", "--id", MAYA["id"], "--yes")
        assert on_disk() == []
        assert "#1001" in server.chat("leo").say("where is #1001?").text

        server.manage("backup", backup)
        restored.manage("restore", backup)
        restored.load(copies=[*ORDERS, order("#900", customer=MAYA, placed=300)])
        restored.manage("backup", backup)
        assert b"#900" in gzip.decompress(backup.read_bytes())
        assert traces_in(gzip.decompress(backup.read_bytes())) == []
