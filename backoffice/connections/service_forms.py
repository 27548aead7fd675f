"""The order service's settings: where it is, and what it does."""

from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refused
from orders.signals import about_to_store
from orders.sources.service.models import OrderService
from orders.sources.service.operations import CHANGES, OPERATIONS

# Other servers' usual names for Shopclerk's values. A tool's "id" could be the order's or the request's.
_ALSO_CALLED = {
    "order_number": "number",
    "order_no": "number",
    "order_id": "number",
    "order": "number",
    "idempotency_key": "id",
    "request_id": "id",
    "user_id": "customer_id",
    "customer_email": "email",
    "new_address": "address",
    "id": "",
}


class ConnectionForm(forms.ModelForm[OrderService]):
    class Meta:
        model = OrderService
        fields = ["protocol", "url"]
        widgets = {"url": forms.TextInput({"size": 50, "placeholder": "https://orders.example.com/shopclerk"})}

    def clean(self) -> None:
        super().clean()
        typed = OrderService(url=self.cleaned_data.get("url", ""))
        if typed.url and settings.ORDER_SERVICE_TOKEN and typed.host != settings.ORDER_SERVICE_HOST:
            message = _("The token goes only to the host named in SHOPCLERK_ORDER_SERVICE_HOST. Set that to %(host)s.")
            self.add_error("url", message % {"host": typed.host})
        if "?" in typed.url:
            self.add_error(
                "url", _("Leave out the part from the question mark on: a token comes from the environment.")
            )


@dataclass
class Row:
    name: str
    choice: forms.BoundField
    tool: dict[str, Any] | None = None
    arguments: list[forms.BoundField] = field(default_factory=list)


class OperationsForm(forms.Form):
    """Over HTTP an operation is a box to tick. Over MCP it is a tool, and a value for each of the tool's arguments."""

    enabled = forms.BooleanField(label=gettext_lazy("Use this service for shoppers' orders"), required=False)

    def __init__(self, service: OrderService, data: QueryDict | None = None) -> None:
        super().__init__(data.copy() if data is not None else None, initial={"enabled": service.enabled})
        self._saved = service.operations
        self._tools = {tool["name"]: tool for tool in service.tools}
        self.rows = [(self._tool_row if service.protocol == "mcp" else self._box_row)(name) for name in OPERATIONS]

    def _box_row(self, name: str) -> Row:
        self.fields[name] = forms.BooleanField(
            label=OPERATIONS[name].title, required=False, initial=name in self._saved
        )
        return Row(name, self[name])

    def _tool_row(self, name: str) -> Row:
        saved = self._saved.get(name, {})
        choices = [("", _("Not offered")), *((tool, tool) for tool in self._tools)]
        self.fields[name] = forms.ChoiceField(
            label=OPERATIONS[name].title, choices=choices, required=False, initial=saved.get("tool")
        )
        row = Row(name, self[name], self._tools.get(self[name].value()))
        if row.tool:
            kept = saved["arguments"] if saved.get("tool") == row.tool["name"] else None
            row.arguments = [self._argument(name, row.tool, argument, kept) for argument in row.tool["arguments"]]
        return row

    def _argument(
        self, name: str, tool: dict[str, Any], argument: str, kept: dict[str, str] | None
    ) -> forms.BoundField:
        key = f"{name}.{tool['name']}.{argument}"
        values = OPERATIONS[name].values
        value = _ALSO_CALLED.get(argument, argument) if kept is None else kept.get(argument, "")
        self.fields[key] = forms.ChoiceField(
            label=argument,
            choices=[("", _("Leave out")), *((each, each) for each in values)],
            required=argument in tool["required"],
            initial=value,
            error_messages={"required": _("The tool needs this argument.")},
        )
        if isinstance(self.data, QueryDict) and self.is_bound and key not in self.data:  # the tool was just chosen
            self.data[key] = value if value in values else ""
        return self[key]

    def clean_enabled(self) -> bool:
        """A service's orders are stored as they are read, so it is of no use where none may be."""
        if enabled := self.cleaned_data["enabled"]:
            try:
                about_to_store.send(None)
            except Refused as refusal:
                raise forms.ValidationError(refusal.message) from None
        return bool(enabled)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("enabled") and not self.cleaned_data.get("order"):
            self.add_error("order", _("A service in use must be able to read an order."))
        for row in self.rows:
            if row.tool is None:
                continue
            needed = OPERATIONS[row.name].needs_one_of
            if row.name not in CHANGES and row.tool["changes_data"]:
                self.add_error(row.name, _("This tool says that it changes data, and a read runs without a yes."))
            elif not any(argument.value() in needed for argument in row.arguments):
                self.add_error(row.name, _("One argument must get: %(values)s.") % {"values": ", ".join(needed)})

    def operations(self) -> dict[str, Any]:
        return {row.name: _mapping(row) for row in self.rows if self.cleaned_data[row.name]}


def _mapping(row: Row) -> dict[str, Any]:
    given = {str(argument.label): argument.value() for argument in row.arguments if argument.value()}
    return {"tool": row.tool["name"], "arguments": given} if row.tool else {}


class ParcelForm(forms.Form):
    carrier = forms.CharField(label=gettext_lazy("Carrier"), max_length=100, required=False)
    number = forms.CharField(label=gettext_lazy("Tracking number"), max_length=100)
    phone = forms.CharField(label=gettext_lazy("Recipient's phone (SF Express and ZTO)"), max_length=30, required=False)
