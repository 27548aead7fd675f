"""A note reaches a shopper only where somebody chose that, and can be taken back."""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from orders import models, queries
from tests.orders.pages import filled, import_by_upload, page, upload
from tests.orders.shop import as_csv, import_table, jsonl, order, rows_of, run, store
from tests.support.staff import sign_in

pytestmark = pytest.mark.django_db

FRAUD = "Suspected fraud"
MAPPED = ["--map", "Order=number", "--map", "State=status", "--map", "Note=note"]


def told(api):
    return api.chat("c-1").say("where is my order #1001?").text


@pytest.mark.parametrize(
    "header", ["Order,State,Customer id", "number,status,customer.id", "Number,Status,Customer ID"]
)
@pytest.mark.parametrize("column", ["Note", "note", "NOTE ", "Notes", "备注"])
def test_an_uploaded_note_column_does_not_reach_the_shopper(staff, api, header, column):
    import_by_upload(staff, f"{header},{column}\n#1001,paid,c-1,{FRAUD}\n".encode())
    assert "#1001" in told(api)
    assert FRAUD not in told(api)
    assert queries.order("#1001").note is None


def test_a_table_of_field_names_says_how_to_show_its_notes(tmp_path, api):
    row = "#1001,paid,c-1,Gift wrapped\n"
    assert "name it “shopper_note”" in import_table(tmp_path, f"number,status,customer.id,note\n{row}")
    assert "Gift wrapped" not in told(api)
    assert "shopper sees: 1" in import_table(tmp_path, f"number,status,customer.id,shopper_note\n{row}")
    assert "Gift wrapped" in told(api)


@pytest.mark.parametrize("export", ["shopify", "webtoffee", "advanced", "taobao", "pinduoduo"])
def test_no_known_export_brings_a_note(tmp_path, export):
    header, *rows = rows_of(f"{export}_orders.csv")
    columns = ["Note", "Notes", "customer_note", "order_notes", "Customer Note", "订单备注", "商家备注", "shopper_note"]
    widened = [row + [""] * (len(header) - len(row)) + [FRAUD] * len(columns) for row in rows]
    import_table(tmp_path, as_csv([header + columns, *widened]))
    assert models.Order.objects.exists()
    assert not models.Order.objects.filter(document__contains=FRAUD).exists()


def test_a_chosen_note_is_remembered_for_that_table_alone(tmp_path):
    import_table(tmp_path, "Order,State,Note\nA,paid,Gift wrapped\n", *MAPPED)
    import_table(tmp_path, "Order,State,Note\nB,paid,Gift wrapped\n")
    import_table(tmp_path, f"Order,State,Risk,Note\nC,paid,high,{FRAUD}\n")
    assert [queries.order(number).note for number in "ABC"] == ["Gift wrapped", "Gift wrapped", None]


def test_the_preview_shows_a_chosen_note_from_far_down(staff):
    rows = "".join(f"N{at},paid,\n" for at in range(50))
    address = upload(staff, f"Order,State,Note\n{rows}N50,paid,{FRAUD}\n".encode())
    assert FRAUD not in page(staff, address)
    staff.post(address, filled(staff, address, Note="note"))
    assert FRAUD in page(staff, address).partition("Notes that shoppers will see")[2]


def test_the_preview_shows_all_that_a_shopper_can_be_told(staff):
    item = {"sku": "CAP-S", "name": "Cap", "options": {"size": "tiny"}, "price": "15.00", "paid": "13.10"}
    parcel = {"carrier": "DPD", "tracking_number": "T9", "shipped_at": "2026-03-03", "delivered_at": "2026-03-04"}
    record = order(
        placed_at="2026-03-01",
        ships_by="2026-03-02",
        delivered_at="2026-03-05",
        as_of="2026-03-07",
        items=[item],
        shipments=[parcel],
        refunds=[{"amount": "4.40", "at": "2026-03-06"}],
        discount="1.90",
        shipping="2.20",
        tax="3.30",
        note="Gift wrapped",
        pay_url="https://example.org/pay",
    )
    shown = page(staff, upload(staff, json.dumps(record).encode(), name="orders.jsonl"))
    expected = [
        *(f"2026-03-0{day}" for day in range(1, 8)),
        *(f"£{amount}" for amount in ["30.00", "15.00", "13.10", "4.40", "1.90", "2.20", "3.30"]),
        *["CAP-S", "size: tiny", "DPD", "T9", "Gift wrapped", "example.org/pay", "Harbour Lane", "mia@example.org"],
    ]
    assert [text for text in expected if text not in shown] == []


def test_the_preview_shows_what_is_said_of_a_product(staff):
    table = b"sku,name,description,url,image_url\nCAP,Cap,<b>Itchy,https://example.org/cap,https://example.org/c.png\n"
    shown = page(staff, upload(staff, table, "products"))
    assert all(text in shown for text in ["&lt;b&gt;Itchy", "example.org/cap", "example.org/c.png"])


def test_an_empty_cell_removes_a_note_and_a_missing_column_does_not(tmp_path):
    import_table(tmp_path, f"Order,State,Note\nA,paid,{FRAUD}\nB,paid,\nB,paid,Gift wrapped\n", *MAPPED)
    import_table(tmp_path, "number,status\nA,paid\n")
    assert [queries.order(number).note for number in "AB"] == [FRAUD, "Gift wrapped"]
    import_table(tmp_path, "Order,State,Note\nA,paid,\n")
    import_table(tmp_path, "number,shopper_note\nB,\n")
    assert [queries.order(number).note for number in "AB"] == [None, None]


@pytest.mark.parametrize("nothing", [None, ""])
def test_a_file_or_a_push_removes_a_note(tmp_path, make_api, nothing):
    store(number="A", note=FRAUD)
    store(number="B", note=FRAUD)
    run("import_orders", jsonl(tmp_path / "o.jsonl", order(number="A", note=nothing)))
    make_api(["orders:write"]).call("orders", {"orders": [order(number="B", note=nothing)]})
    assert not any(queries.order(number).note for number in "AB")


def act(client, action, **more):
    chosen = {"action": action, "_selected_action": models.Order.objects.first().pk}
    return client.post("/admin/orders/order/", chosen | more, follow=True)


def test_staff_remove_a_note_on_the_orders_page(staff, api):
    store(number="#1001", note=FRAUD)
    address = f"/admin/orders/order/{models.Order.objects.get().pk}/change/"
    assert FRAUD in told(api)
    assert 'value="remove_notes"' in page(staff, address)
    assert act(staff, "remove_notes").redirect_chain == [(address, 302)]
    assert FRAUD not in told(api)
    assert FRAUD not in page(staff, address)


def test_staff_remove_all_notes_from_the_list(staff):
    for number in range(120):
        store(number=f"N{number}", note=FRAUD if number else None)
    assert staff.get("/admin/orders/order/?note=shown").context["cl"].result_count == 119
    assert "Notes removed: 119" in act(staff, "remove_notes", index=0, select_across=1).text
    assert not models.Order.objects.filter(document__contains=FRAUD).exists()


def test_a_hidden_note_is_for_staff_until_they_show_it(staff, api):
    store(number="#1001")
    models.Order.objects.update(hidden_note="Gift wrapped")
    store(number="#1001", status="packing")
    assert "Gift wrapped" in page(staff, f"order/{models.Order.objects.get().pk}/change/")
    assert "Gift wrapped" not in told(api) + api.get("orders/%231001").text
    act(staff, "show_hidden_notes")
    assert "Gift wrapped" in told(api)


def test_those_who_only_read_orders_cannot_touch_notes(client):
    store(note="Gift wrapped")
    sign_in(client, "viewer", may=["view_order"])
    act(client, "remove_notes")
    assert queries.order("#1").note == "Gift wrapped"


@pytest.fixture
def first_schema(transactional_db):
    """The models of the first migration, and a function that upgrades from it."""
    first = [("orders", "0001_initial")]
    MigrationExecutor(connection).migrate(first)
    apps = MigrationExecutor(connection).loader.project_state(first).apps
    now = timezone.now()
    document = json.dumps(order(note=FRAUD), separators=(",", ":"))
    columns = {"number": "#1", "status": "paid", "source": "own", "placed_at": now, "as_of": now}
    apps.get_model("orders", "Order").objects.create(document=document, **columns)

    def upgrade():
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    yield apps, upgrade
    upgrade()


def test_upgrading_hides_notes_that_a_saved_mapping_brought(first_schema, tmp_path):
    apps, upgrade = first_schema
    choices = {"columns": {"Order": "number", "State": "status", "Note": "note"}}
    apps.get_model("orders", "ColumnMapping").objects.create(name="t", kind="orders", signature="s", choices=choices)
    waiting = {"own": False, "choices": choices}
    apps.get_model("orders", "Upload").objects.create(kind="orders", names=["t.csv"], options=waiting)
    upgrade()
    row = models.Order.objects.get()
    assert row.hidden_note == FRAUD
    assert row.data.note is None
    assert row.data.customer.name == "Mia Cole"
    mended = {"columns": {"Order": "number", "State": "status"}}
    assert models.ColumnMapping.objects.get().choices == mended
    assert models.Upload.objects.get().options == {"own": None, "choices": mended}


@pytest.mark.parametrize(
    ("name", "columns", "note"),
    [
        ("t.csv", {}, None),
        ("t.csv", {"Order": "number", "Note": "note"}, None),
        ("t.csv", {"Order": "number", "Greeting": "note"}, FRAUD),
        ("t.jsonl", {}, FRAUD),
    ],
)
def test_upgrading_keeps_notes_that_no_upload_can_have_brought_unasked(first_schema, name, columns, note):
    apps, upgrade = first_schema
    options = {"choices": {"columns": columns}}
    apps.get_model("orders", "Upload").objects.create(kind="orders", names=[name], state="done", options=options)
    upgrade()
    assert queries.order("#1").note == note
