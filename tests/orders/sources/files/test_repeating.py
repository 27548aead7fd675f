"""What an import or a push leaves unsaid stays as it was."""

import pytest

from orders import models, queries
from tests.orders.pages import import_by_upload
from tests.orders.shop import import_table, jsonl, order, run, store

pytestmark = pytest.mark.django_db

TABLE = "number,status,placed_at\nA,paid,2026-01-10 09:00\n"
LONGER = TABLE + "B,paid,2026-07-10 09:00\n"
IN_NEW_YORK = ["2026-01-10T09:00:00-05:00", "2026-07-10T09:00:00-04:00"]
IN_SHANGHAI = ["2026-01-10T09:00:00+08:00", "2026-07-10T09:00:00+08:00"]


def sources():
    return [row.source for row in models.Order.objects.order_by("number")]


def placed():
    return [row.data.placed_at.isoformat() for row in models.Order.objects.order_by("number")]


def test_a_command_changes_owner_and_zone_only_when_told(tmp_path):
    import_table(tmp_path, TABLE, "--own", "--timezone", "America/New_York")
    printed = import_table(tmp_path, LONGER)
    assert all(text in printed for text in ["1 new, 0 updated, 1 unchanged", "are own orders", "America/New_York"])
    assert sources() == ["own", "own"]
    assert placed() == IN_NEW_YORK
    import_table(tmp_path, LONGER, "--no-own", "--timezone", "Asia/Shanghai")
    import_table(tmp_path, LONGER)
    assert sources() == ["copy", "copy"]
    assert placed() == IN_SHANGHAI


@pytest.mark.parametrize("header", ["number,status,placed_at", "Order,State,Date"])
def test_an_upload_changes_owner_and_zone_only_when_told(staff, header):
    table, longer = (text.replace("number,status,placed_at", header) for text in (TABLE, LONGER))
    import_by_upload(staff, table.encode(), **{"These orders are": "on", "Time zone": "America/New_York"})
    import_by_upload(staff, longer.encode())
    assert sources() == ["own", "own"]
    assert placed() == IN_NEW_YORK
    import_by_upload(staff, longer.encode(), **{"These orders are": "off", "Time zone": "Asia/Shanghai"})
    assert sources() == ["copy", "copy"]
    assert placed() == IN_SHANGHAI


def test_what_is_remembered_outlasts_a_new_column(staff):
    told = {"These orders are": "on", "Time zone": "America/New_York"}
    import_by_upload(staff, b"Order,State,Date\nA,paid,2026-01-10 09:00\n", **told)
    import_by_upload(staff, b"Order,State,Date,Shelf\nB,paid,2026-07-10 09:00,4\n")
    assert sources() == ["own", "own"]
    assert placed() == IN_NEW_YORK


def test_what_is_remembered_takes_over_no_known_order(tmp_path):
    store("copy", number="B", placed_at=IN_SHANGHAI[1])
    import_table(tmp_path, TABLE, "--own", "--timezone", "America/New_York")
    import_table(tmp_path, LONGER)
    assert sources() == ["own", "copy"]
    assert placed() == [IN_NEW_YORK[0], IN_SHANGHAI[1]]


@pytest.mark.parametrize("source", ["own", "copy", "remote"])
def test_an_order_keeps_its_source_and_times_with_nothing_remembered(tmp_path, source):
    parcel = {"tracking_number": "T1", "shipped_at": IN_NEW_YORK[1]}
    store(source, number="A", placed_at=IN_NEW_YORK[0], shipments=[parcel])
    header = "number,status,placed_at,shipment.tracking_number,shipment.shipped_at"
    assert "1 unchanged" in import_table(tmp_path, f"{header}\nA,paid,2026-01-10 09:00,T1,2026-07-10 09:00\n")
    assert sources() == [source]


def test_a_time_that_names_its_zone_is_believed(tmp_path):
    store(number="A", placed_at=IN_NEW_YORK[0])
    import_table(tmp_path, f"number,status,placed_at\nA,paid,{IN_SHANGHAI[0]}\n")
    assert placed() == IN_SHANGHAI[:1]


def test_the_native_format_remembers_the_zone_and_its_new_orders_are_copies(tmp_path):
    first = order(number="A", placed_at="2026-01-10T09:00")
    second = order(number="B", placed_at="2026-07-10T09:00")
    run("import_orders", jsonl(tmp_path / "o.jsonl", first), "--own", "--timezone", "America/New_York")
    run("import_orders", jsonl(tmp_path / "o.jsonl", first, second))
    assert sources() == ["own", "copy"]
    assert placed() == IN_NEW_YORK


def test_the_owner_changes_when_told_even_by_an_older_file(tmp_path):
    store("own", number="A", status="shipped")
    import_table(tmp_path, TABLE, "--no-own")
    assert queries.order("A").status == "shipped"
    assert sources() == ["copy"]


def test_a_push_changes_the_owner_only_when_told(make_api):
    api = make_api(["orders:write"])
    store("own", placed_at=IN_NEW_YORK[0])
    again = order(placed_at="2026-01-10T09:00")
    api.call("orders", {"orders": [again]})
    assert sources() == ["own"]
    assert placed() == IN_NEW_YORK[:1]
    for query, source in [("", "own"), ("?own=false", "copy"), ("", "copy"), ("?own=true", "own")]:
        assert api.client.put(f"/api/v1/orders/%231{query}", again, content_type="application/json").status_code == 200
        assert sources() == [source]


def test_an_encoding_is_remembered_for_files_that_are_not_unicode(tmp_path):
    table = "number,status,customer.name\nA,paid,Łucja Żak\n"
    import_table(tmp_path, table, "--encoding", "cp1250", encoding="cp1250")
    for encoding in ("cp1250", "utf-8"):
        import_table(tmp_path, table, encoding=encoding)
        assert queries.order("A").customer.name == "Łucja Żak"
