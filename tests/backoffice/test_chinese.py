"""The admin in Chinese. After changing a string, run `make messages`, translate what is new, and run it again."""

import io
import re
import textwrap
from collections import Counter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.translation.template import templatize

from orders.models import STATUSES
from tests.support.shop import order

PACKAGES = ("assistant", "backoffice", "common", "config", "demo", "orders", "templates", "workflows")
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_noop": None}
KEYWORDS |= {f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?(?:\.\d)?[sdf%]|\{\{.*?\}\}|\{\w*\}|</?[a-z][^>]*>")

each_catalogue = pytest.mark.parametrize("folder", settings.LOCALE_PATHS, ids=lambda folder: folder.name)


def last(forms):
    """Chinese has one form, which stands for the English plural."""
    return forms if isinstance(forms, str) else forms[-1]


def entries(folder, kind="po"):
    with (folder / f"zh_Hans/LC_MESSAGES/django.{kind}").open("rb") as file:
        catalogue = {"po": read_po, "mo": read_mo}[kind](file)
    return {(text(each.context), last(each.id)): each for each in catalogue if each.id}


def text(context):
    return context.decode() if isinstance(context, bytes) else context


def strings_in(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        # Django turns a template into gettext calls amid filler, whose indentation is not Python's.
        source = "\n".join(map(textwrap.dedent, templatize(source).splitlines()))
    return {(context, last(forms)) for _, forms, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS)}


@pytest.mark.parametrize("pattern", ["*.py", "*.html"])
def test_every_string_of_the_source_is_in_the_catalogue(pattern):
    paths = [path for package in PACKAGES for path in (settings.BASE_DIR / package).rglob(pattern)]
    strings = set().union(*map(strings_in, paths))
    assert len(strings) > 100
    assert strings - entries(settings.LOCALE_PATHS[0]).keys() == set()


@each_catalogue
def test_every_entry_is_translated(folder):
    assert [key for key, entry in entries(folder).items() if entry.fuzzy or not last(entry.string)] == []


@each_catalogue
def test_translations_keep_their_placeholders(folder):
    def placeholders(forms):
        return Counter(PLACEHOLDER.findall(last(forms)))

    assert [key for key, entry in entries(folder).items() if placeholders(entry.id) != placeholders(entry.string)] == []


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(folder):
    written, compiled = (
        {key: last(entry.string) for key, entry in entries(folder, kind).items()} for kind in ("po", "mo")
    )
    assert compiled == written


@pytest.fixture
def page(client, admin_user):
    client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")

    def fetch(name, *args, language="zh-CN"):
        response = client.get(reverse(name, args=args), headers={"Accept-Language": language})
        assert response.status_code == 200
        return response.text

    return fetch


def title(html):
    return re.search(r"<title>(.*?)</title>", html, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("name", "chinese"),
    [
        ("admin:index", "概览"),
        ("inbox:queue", "收件箱"),
        ("inbox:requests", "申请"),
        ("studio:policy", "店铺政策"),
        ("studio:rules", "规则"),
        ("review:review", "检查并发布"),
        ("admin:orders_order_changelist", "订单"),
    ],
)
def test_a_page_has_a_chinese_title(page, name, chinese):
    assert chinese in title(page(name))


def test_the_theme_speaks_chinese_too(page):
    assert "跟随系统" in page("admin:index")


def test_a_button_goes_by_its_wording_in_the_language_of_the_admin(page):
    assert "转人工" in title(page("studio:reply", "button.person"))
    assert "Talk to a person" in title(page("studio:reply", "button.person", language="en"))


@pytest.mark.parametrize("status", STATUSES)
def test_the_list_of_orders_names_every_status(page, stock_shop, status):
    stock_shop(order("#1001", status))
    rows = page("admin:orders_order_changelist").partition('id="result_list"')[2].partition("</table>")[0]
    with translation.override("zh-hans"):
        assert str(STATUSES[status]) in rows


def test_the_log_says_in_chinese_who_asked(page, api, stock_shop):
    stock_shop(order("#1001"))
    api.chat("mia").say("cancel order #1001").say("yes")
    assert "（已登录，" in page("admin:orders_logentry_changelist")


def test_permissions_have_chinese_names(page):
    html = page("admin:auth_group_add")
    assert "订单 | 可以查看" in html
    assert "可以发布和回滚" in html
