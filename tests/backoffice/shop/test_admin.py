import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backoffice import read_only_admin
from orders import models, queries
from orders.sources.files import uploads
from tests.orders.pages import filled, page, upload
from tests.orders.shop import SAMPLES, confirm, run, store, store_caps
from tests.support.staff import sign_in

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["so/77", "MIA@example.org", "07700 900123", "c-1", "cole", "TRACK9", "Scarf"])
def test_an_order_is_found_by_what_staff_know_of_it(staff, typed):
    customer = {"id": "c-1", "name": "Mia Cole", "email": "mia@example.org", "phone": "+44 7700 900123"}
    store(number="SO/77", customer=customer, shipments=[{"tracking_number": "TRACK9"}])
    store(number="SO/78", customer={}, ship_to={}, items=[])
    found = staff.get("/admin/orders/order/", {"q": typed}).context["cl"].result_list
    assert [row.number for row in found] == ["SO/77"]


def test_a_long_list_is_not_counted(staff, monkeypatch):
    monkeypatch.setattr(read_only_admin, "_MOST_COUNTED", 1)
    store(number="#1")
    store(number="#2")
    with CaptureQueriesContext(connection) as queries:
        assert "#2" in page(staff, "order/")
    assert not [query for query in queries if "COUNT(" in query["sql"] and '"orders_order"' in query["sql"]]


def test_pages_show_an_order_whole_and_its_text_as_text(staff):
    store("own", customer={"id": "a/b_1", "name": "<i>Mia</i>"}, shipments=[{"tracking_number": "T9"}])
    confirm("change_address", new_address={"address": "<script>York"})
    shown = page(staff, f"order/{models.Order.objects.get().pk}/change/")
    assert all(text in shown for text in ["£15.00", "T9", "Address change", "&lt;script&gt;York", "&lt;i&gt;Mia"])
    assert "<script>York" not in shown
    assert "/admin/orders/customer/id_3Aa_2Fb_5F1/change/" in shown
    assert "1 × Cap" in page(staff, "customer/id_3Aa_2Fb_5F1/change/")
    assert "&lt;i&gt;Mia" in page(staff, "customer/", q="mia")
    assert "Confirmed" in page(staff, "logentry/", q="#1")
    assert "Harbour Lane" in page(staff, f"logentry/{models.LogEntry.objects.get().pk}/change/")


def test_orders_cannot_be_edited_or_deleted(staff):
    store()
    row = f"/admin/orders/order/{models.Order.objects.get().pk}"
    assert {staff.post(path).status_code for path in (f"{row}/change/", f"{row}/delete/")} == {403}


def test_stock_is_edited_and_an_untouched_count_is_not_written_back(staff):
    store_caps()
    small, large = models.Product.objects.order_by("id")
    models.Product.objects.filter(sku="CAP-L").update(stock=4)  # an exchange, while the page is open
    form = {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 2, "_save": "Save"}
    for at, (row, stock) in enumerate([(small, 11), (large, 5)]):
        form |= {f"form-{at}-id": row.pk, f"form-{at}-stock": stock, f"initial-form-{at}-stock": 5}
    assert staff.post("/admin/orders/product/", form).status_code == 302
    assert [(cap.name, cap.stock) for cap in queries.variants("cap")] == [("Cap", 11), ("Cap", 4)]
    assert "CAP-L" in page(staff, f"product/{small.pk}/change/")


def test_a_known_export_is_previewed_and_then_imported(staff):
    address = upload(staff, (SAMPLES / "shopify_orders.csv").read_bytes())
    assert all(text in page(staff, address) for text in ["<strong>Shopify", "#501", "€1,254.90"])
    assert queries.order("#501") is None
    staff.post(address, filled(staff, address) | {"own": "on", "import": ""})
    assert "3 new" in page(staff, address)
    assert queries.order("#501").source == "own"
    assert not uploads.has_files(models.Upload.objects.get())


def test_another_table_is_mapped_once(staff):
    address = upload(staff, b"Ticket,Status,Email\nT1,Posted,mia@example.org\n")
    assert "Choose the column of the order number" in staff.post(address, filled(staff, address)).text
    staff.post(address, filled(staff, address, Ticket="number"))
    assert "“Posted” is not a known status" in page(staff, address)
    staff.post(address, filled(staff, address, Posted="shipped") | {"import": ""})
    assert (queries.order("T1").status, queries.order("T1").customer.email) == ("shipped", "mia@example.org")
    assert "ivy@example.org" in page(staff, upload(staff, b"Ticket,Status,Email\nT2,Posted,ivy@example.org\n"))
    assert "Posted" in page(staff, f"columnmapping/{models.ColumnMapping.objects.get().pk}/change/")


def test_a_fault_below_the_preview_imports_nothing_and_can_be_mended(staff):
    rows = "".join(f"N{at},paid\n" for at in range(400))
    address = upload(staff, f"number,status\n{rows}N400,lost\n".encode())
    staff.post(address, filled(staff, address) | {"import": ""})
    assert "row 402" in page(staff, address)
    assert models.Order.objects.count() == 0
    staff.post(address, filled(staff, address, lost="on_hold") | {"import": ""})
    assert models.Order.objects.count() == 401


def test_a_large_file_is_imported_once_by_a_process_of_its_own(staff, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(uploads, "LARGEST_IN_A_REQUEST", 10)
    # The test's database is not to be seen from outside, so the command is run here.
    monkeypatch.setattr(
        subprocess, "Popen", lambda words, **_: started.append(words) or start([sys.executable, "-c", ""])
    )
    address = upload(staff, (SAMPLES / "shopify_products.csv").read_bytes(), "products")
    form = filled(staff, address) | {"import": ""}
    staff.post(address, form)
    assert "You can leave this page" in staff.post(address, form).text
    [command] = started
    run(*command[2:])
    assert "Products: 3 new" in page(staff, address)


def test_a_dead_import_is_owned_up_to_and_old_files_are_removed(staff, settings):
    upload(staff, b"number,status\nN1,paid\n")
    long_ago = timezone.now() - timedelta(days=2)
    models.Upload.objects.update(state="running", updated_at=long_ago)
    os.utime(settings.DATA_DIR / "uploads" / str(models.Upload.objects.get().id), (0, long_ago.timestamp()))
    assert "stopped before its end" in page(staff, "upload/")
    assert not uploads.has_files(models.Upload.objects.get())


def test_importing_needs_its_permission(staff):
    address = upload(staff, b"number,status\nN1,paid\n")
    sign_in(staff, "viewer", may=["view_upload"])
    assert staff.get("/admin/orders/upload/add/").status_code == 403
    staff.post(address, {"import": ""})
    assert queries.order("N1") is None
