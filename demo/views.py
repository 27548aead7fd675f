"""The sample shop's own site. It signs its shopper for the widget just as a real shop's server would."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

import languages
from assistant.channels.widget.identity import sign_shopper
from assistant.channels.widget.models import widgets_by_key
from assistant.dialogue.facts import money
from assistant.pipeline import release
from demo import sample
from demo.models import Mail
from orders import queries
from orders.access import Shopper
from workflows.content import Language
from workflows.facts import Phrase
from workflows.render import write

# Plain cookies: here, anybody may be any sample customer.
_CUSTOMER = "demo_customer"
_LANGUAGE = "demo_language"


def _language(request: HttpRequest) -> Language:
    wanted = request.COOKIES.get(_LANGUAGE) or translation.get_language_from_request(request)
    code = languages.code_of(wanted)
    return code if code in sample.shop_languages() else languages.DEFAULT


def _described(language: Language) -> dict[str, str]:
    return {
        "code": language,
        "tag": languages.DECLARATIONS[language].tag,
        "name": languages.name_of(language, language),
    }


def _customers() -> dict[str, dict[str, Any]]:
    return {key: customer for key, customer in sample.read("sample")["customers"].items() if "id" in customer}


def _page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    language = _language(request)
    shared = {
        "language": _described(language),
        "other_languages": [_described(other) for other in sample.shop_languages() if other != language],
        "words": sample.read("storefront")[language],
    }
    return render(request, template, shared | context)


@never_cache
def storefront(request: HttpRequest) -> HttpResponse:
    language = _language(request)
    widget = widgets_by_key().get(sample.WIDGET_KEY)
    customer = _customers().get(request.COOKIES.get(_CUSTOMER, ""))
    return _page(
        request,
        "demo/shop.html",
        widget=widget,
        token=sign_shopper(widget, customer["id"], 12 * 3600) if widget and customer else "",
        customer=customer,
        customers=_customers().values(),
        things_to_try=sample.read("storefront")["things_to_try"][customer["id"] if customer else f"guest_{language}"],
        orders=_orders_of(customer["id"], language) if customer else [],
        products=_products(language),
    )


def _orders_of(customer_id: str, language: Language) -> list[dict[str, str]]:
    snapshot = release.live()[1].snapshot
    return [
        {
            "number": order.number,
            "items": ", ".join(item.name for item in order.items),
            "status": snapshot.write(Phrase(f"word.{order.status}"), language).text,
        }
        for order in queries.orders_of(Shopper(customer_id), 20)
    ]


def _products(language: Language) -> list[dict[str, Any]]:
    variants = sample.products()
    zone = timezone.get_default_timezone()
    return [
        product | {"price": write(money(variants[f"{family}-1"].price, product["currency"]), language, zone)}
        for family, product in sample.read("sample")["products"].items()
        if product["language"] == language
    ]


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """A language, or whom to be. A customer brings their own language."""
    response = redirect("demo:shop")
    language = request.POST.get("language")
    if customer := _customers().get(request.POST.get("customer", "")):
        response.set_cookie(_CUSTOMER, customer["id"], samesite="Lax")
        language = customer["language"]
    elif "customer" in request.POST:
        response.delete_cookie(_CUSTOMER)
    if language in sample.shop_languages():
        response.set_cookie(_LANGUAGE, str(language), samesite="Lax")
    return response


@never_cache
def mail(request: HttpRequest) -> HttpResponse:
    return _page(request, "demo/mail.html", mails=Mail.objects.order_by("-id")[:50])
