"""The admin's pages for the order service and the carriers."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from backoffice.admin_pages import admin_page, render_page
from backoffice.connections import service_trial
from backoffice.connections.service_forms import ConnectionForm, OperationsForm, ParcelForm
from common.database.transactions import writing
from common.errors import Unavailable
from common.outside import network
from common.text import clean
from orders.carriers import tracker
from orders.carriers.directory import carrier_named
from orders.sources.service import client
from orders.sources.service.models import OrderService


@admin_page("connect.change_orderservice")
def order_service(request: HttpRequest) -> HttpResponseBase:
    row = OrderService.objects.first() or OrderService(pk=1)
    step = request.POST.get("step")
    connection = ConnectionForm(request.POST if step == "connect" else None, instance=OrderService(**_address(row)))
    offered = OperationsForm(row, request.POST if step == "operations" else None)
    if connection.is_valid() and _connect(row, connection):
        return _saved(request, row)
    if row.url and offered.is_valid():
        row.operations = offered.operations()
        row.enabled = offered.cleaned_data["enabled"]
        return _saved(request, row)
    number = clean(request.POST.get("number", ""))[:200]
    can_test = "order" in row.operations
    return render_page(
        request,
        "connections/order_service.html",
        _("Order service"),
        service=row,
        connection=connection,
        offered=offered,
        can_test=can_test,
        number=number,
        results=list(service_trial.try_out(row, number)) if step == "test" and number and can_test else [],
        sends_token=bool(client.credentials(row)),
    )


def _address(row: OrderService) -> dict[str, Any]:
    return {"protocol": row.protocol, "url": row.url}


def _connect(row: OrderService, form: ConnectionForm) -> bool:
    """Another server is out of use until it has been tested. Mappings stay where their tools still exist."""
    typed = form.instance
    if typed.protocol == "mcp":
        from orders.sources.service.backends.mcp import McpBackend

        try:
            typed.tools = McpBackend(typed.url, client.credentials(typed), {}).tools(network.TIMEOUT)
        except Unavailable as fault:
            cause = client.without_credentials(str(fault))
            form.add_error("url", _("The tools could not be listed. %(fault)s") % {"fault": cause})
            return False
    names = {tool["name"] for tool in typed.tools}
    kept = {name: how for name, how in row.operations.items() if how.get("tool") in (names or {None})}
    row.operations = kept if typed.protocol == "mcp" else kept or {"order": {}}
    row.enabled = row.enabled and _address(row) == _address(typed) and "order" in row.operations
    row.protocol = typed.protocol
    row.url = typed.url
    row.tools = typed.tools
    return True


def _saved(request: HttpRequest, row: OrderService) -> HttpResponseBase:
    with writing():
        row.save()
    client.configured.forget()
    messages.success(request, _("Saved. The service is in use.") if row.enabled else _("Saved. It is not in use yet."))
    return redirect("connections:order_service")


@admin_page("connect.view_parcel")
def carriers(request: HttpRequest) -> HttpResponseBase:
    form = ParcelForm(request.POST or None)
    vendors = [
        ("AfterShip", bool(settings.AFTERSHIP_KEY), "SHOPCLERK_AFTERSHIP_KEY"),
        (_("Kuaidi100"), bool(settings.KUAIDI100_KEY), "SHOPCLERK_KUAIDI100_CUSTOMER, SHOPCLERK_KUAIDI100_KEY"),
    ]
    found = _look_up(**form.cleaned_data) if form.is_valid() else None
    return render_page(request, "connections/carriers.html", _("Carriers"), vendors=vendors, form=form, found=found)


def _look_up(carrier: str, number: str, phone: str) -> dict[str, Any]:
    known = carrier_named(carrier)
    lookup = tracker.Lookup.of(carrier, number, phone)
    parcel = lookup.parcel(tracker.SECONDS) if lookup else None
    return {"url": known and known.link(number), "lookup": lookup, "parcel": parcel, "event": tracker.event_of(parcel)}
