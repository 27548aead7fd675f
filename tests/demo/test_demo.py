import re
import subprocess
import sys
import zipfile
from typing import get_args

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import reverse
from hatchling.build import build_wheel

from demo import history, sample
from demo.models import Sample
from orders.models import Order, Product
from orders.sources.service.models import OrderService
from orders.types import Status
from tests.support.server import Server
from tests.support.shop import order


def test_the_sample_has_orders_in_every_state():
    assert {each.status for each in sample.orders()} == set(get_args(Status.__value__))


def test_the_demos_pages_exist_only_under_demo(client, db):
    assert [client.get(path).status_code for path in ("/demo/choose", "/demo/mail")] == [404, 404]


def test_a_real_shop_never_gets_the_sample(stock_shop):
    stock_shop(order("#1"))
    with pytest.raises(CommandError, match="holds a real shop's data"):
        call_command("demo")
    assert Order.objects.count() == 1


def test_the_sample_shop_takes_no_real_orders(db, api, tmp_path):
    sample.load()
    file = tmp_path / "orders.jsonl"
    file.write_text('{"number": "real", "status": "paid"}\n')
    with pytest.raises(CommandError, match="holds the sample shop"):
        call_command("import_orders", str(file))
    assert api.post("orders", {"orders": [order("real")]}).json()["error"]["code"] == "sample_shop"
    assert not Order.objects.filter(number="real").exists()


def test_the_sample_shops_stock_can_be_edited_but_not_pushed(stock_shop, api, admin_client):
    Sample.objects.create()
    product = Product.objects.get(sku="SCARF-1")
    assert api.post("stock", {"stock": [{"sku": "SCARF-1", "stock": 5}]}).json()["error"]["code"] == "sample_shop"
    assert admin_client.post(f"/admin/orders/product/{product.pk}/change/", {"stock": 77}).status_code == 302
    assert api.call("products/SCARF-1")["stock"] == 77


def test_the_sample_shop_takes_no_order_service(admin_client):
    Sample.objects.create()
    OrderService.objects.create(url="https://orders.example.com")
    page = admin_client.post(
        reverse("connections:order_service"), {"step": "operations", "order": "on", "enabled": "on"}
    )
    assert "holds the sample shop" in page.text
    assert not OrderService.objects.get().enabled


def test_an_interrupted_load_leaves_nothing(db, monkeypatch):
    def interrupt(products):
        make_history(products)
        assert Order.objects.exists()
        raise KeyboardInterrupt

    make_history = history.make
    monkeypatch.setattr(history, "make", interrupt)
    with pytest.raises(KeyboardInterrupt):
        sample.load()
    assert not Order.objects.exists()


@pytest.mark.own_database
def test_the_wheel_runs_the_demo_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(settings.BASE_DIR)
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site-packages")
    entry_points = next(tmp_path.glob("site-packages/*.dist-info/entry_points.txt")).read_text()
    module, function = re.search(r"shopclerk = (\S+):(\S+)", entry_points).groups()
    script = tmp_path / "run_shopclerk.py"
    script.write_text(f"from {module} import {function}\nif __name__ == '__main__':\n    {function}()\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tests.support.server.MANAGE", [sys.executable, str(script)])
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site-packages"))

    with Server() as server:
        server.start("demo")
        assert server.python("from django.conf import settings; print(settings.BASE_DIR)").startswith(str(tmp_path))
        assert f"Shop:   {server.url}/" in server.log.read_text()
        assert "Merino Sweater" in server.http.get("/").text
        for path in ("/static/widget/loader.js", "/static/demo/shop.css", "/widget/frame/demo", "/admin/login/"):
            assert server.http.get(path).status_code == 200


def test_the_demo_has_a_default_folder_of_its_own(tmp_path):
    environment = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([sys.executable, settings.BASE_DIR / "manage.py", "demo", "--help"], env=environment, check=True)
    assert [file.parent.name for file in tmp_path.rglob("secret_key")] == ["shopclerk-demo"]
