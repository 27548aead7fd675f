"""An order is stored whole, as one JSON document, so that a turn reads it with one look-up.

The columns beside the document exist to find, sort and list it. `hold` fills both, so they cannot disagree.
"""

import uuid
from functools import cached_property
from typing import cast

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from orders import types
from orders.lookup_keys import email_key, number_key, phone_key

STATUSES = {
    "unpaid": _("Unpaid"),
    "paid": _("Paid"),
    "packing": _("Being packed"),
    "on_hold": _("On hold"),
    "partly_shipped": _("Partly shipped"),
    "shipped": _("Shipped"),
    "delivered": _("Delivered"),
    "cancelled": _("Cancelled"),
    "refunded": _("Refunded"),
}
SOURCES = {"own": _("Own order"), "copy": _("Copy"), "remote": _("From the order service")}
KINDS = {
    "cancel": _("Cancellation"),
    "change_address": _("Address change"),
    "change_order": _("Item change"),
    "return": _("Return"),
    "exchange": _("Exchange"),
    "problem": _("Problem"),
}
REQUEST_STATUSES = {
    "pending": _("Waits for staff"),
    "approved": _("Approved"),
    "done": _("Done"),
    "declined": _("Declined"),
    "withdrawn": _("Withdrawn"),
}
_ORDER_FIELDS = set(types.OrderData.model_fields)


class Customer(models.Model):
    """The latest that any order said of a buyer, for staff to look people up."""

    key = models.CharField(primary_key=True, max_length=520)  # the shop's id, else the email, else the phone
    shop_id = models.CharField(_("customer id"), max_length=500, blank=True)
    name = models.CharField(_("name"), max_length=500, blank=True)
    email = models.CharField(_("email"), max_length=500, blank=True)
    phone = models.CharField(_("phone"), max_length=500, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    email_key = models.CharField(max_length=500, blank=True)
    phone_key = models.CharField(max_length=20, blank=True)
    ordered_at = models.DateTimeField(_("last order"), null=True, blank=True)

    class Meta:
        verbose_name = _("customer")
        verbose_name_plural = _("customers")
        indexes = [models.Index(fields=[name]) for name in ("email_key", "phone_key", "ordered_at")]

    def __str__(self) -> str:
        return self.name or self.email or self.phone or self.shop_id

    @staticmethod
    def key_of(customer: types.Customer) -> str:
        """Empty for a buyer of whom nothing is known."""
        if customer.id:
            return f"id:{customer.id}"
        if email := email_key(customer.email):
            return f"email:{email}"[:520]
        return f"phone:{number_key(customer.phone or '')}"[:520] if phone_key(customer.phone) else ""


class Order(models.Model):
    number = models.CharField(_("number"), max_length=200, unique=True)
    number_key = models.CharField(max_length=400)
    customer_id = models.CharField(_("customer id"), max_length=500, blank=True)
    email_key = models.CharField(_("email"), max_length=500, blank=True)
    phone_key = models.CharField(max_length=20, blank=True)
    status = models.CharField(_("status"), max_length=20, choices=STATUSES)
    source = models.CharField(_("source"), max_length=10, choices=SOURCES)  # who owns it
    # Such as "shopify:450789469". A platform's own API knows an order by this, and not by its number.
    platform_id = models.TextField(blank=True)
    placed_at = models.DateTimeField(_("placed"))
    as_of = models.DateTimeField(_("as of"))
    dated_at = models.DateTimeField(null=True, blank=True)  # the latest `as_of` that a source itself stated
    version = models.IntegerField(default=0)
    has_requests = models.BooleanField(default=False)  # saves most turns a query
    document = models.TextField()
    hidden_note = models.TextField(blank=True)  # for staff alone, so outside the document

    class Meta:
        verbose_name = _("order")
        verbose_name_plural = _("orders")
        indexes = [
            models.Index(fields=["number_key"]),
            models.Index(fields=["customer_id", "placed_at"]),
            models.Index(fields=["email_key", "placed_at"]),
            models.Index(fields=["phone_key"]),
            models.Index(fields=["placed_at"]),
            models.Index(fields=["as_of"]),
            models.Index(fields=["status", "placed_at"]),
        ]

    def __str__(self) -> str:
        return self.number

    @cached_property
    def data(self) -> types.OrderData:
        return types.OrderData.model_validate_json(self.document)

    @property
    def owner(self) -> types.Owner:
        return cast(types.Owner, self.source)

    @property
    def is_own(self) -> bool:
        return self.source == types.OWN

    @property
    def is_live(self) -> bool:
        return self.source == types.LIVE

    def hold(self, order: types.OrderData) -> None:
        self.number = order.number
        self.number_key = number_key(order.number)
        self.status = order.status
        self.customer_id = order.customer.id or ""
        self.email_key = email_key(order.customer.email)
        self.phone_key = phone_key(order.customer.phone)
        self.as_of = order.as_of or timezone.now()
        self.placed_at = order.placed_at or self.as_of
        self.document = order.model_dump_json(include=_ORDER_FIELDS, exclude_none=True)
        self.version += 1
        self.__dict__.pop("data", None)


class Product(models.Model):
    sku = models.CharField(_("SKU"), max_length=200, unique=True)
    family = models.CharField(_("product"), max_length=500, db_index=True)
    name = models.CharField(_("name"), max_length=500)
    stock = models.IntegerField(_("stock"), null=True, blank=True)  # not in the document: exchanges count it down
    named_at = models.DateTimeField(db_index=True)  # when the name or family last changed, for the name index
    document = models.TextField()

    class Meta:
        verbose_name = _("product")
        verbose_name_plural = _("products")

    def __str__(self) -> str:
        return self.sku

    @property
    def data(self) -> types.Product:
        product = types.Product.model_validate_json(self.document)
        product.stock = self.stock
        return product

    def hold(self, product: types.Product) -> None:
        family = product.product or product.sku
        if (self.family, self.name) != (family, product.name):
            self.named_at = timezone.now()
        self.sku = product.sku
        self.family = family
        self.name = product.name
        self.stock = product.stock
        self.document = product.model_dump_json(exclude={"stock"}, exclude_none=True)


class Request(models.Model):
    """A confirmed change. Its id is its proposal's, so one proposal can never make two."""

    id = models.CharField(primary_key=True, max_length=40)
    order = models.ForeignKey(Order, models.PROTECT, related_name="requests", verbose_name=_("order"))
    kind = models.CharField(_("kind"), max_length=20, choices=KINDS)
    status = models.CharField(_("status"), max_length=10, choices=REQUEST_STATUSES)
    conversation_id = models.CharField(max_length=40, blank=True, db_index=True)
    created_at = models.DateTimeField(_("asked"))
    updated_at = models.DateTimeField(_("updated"))
    document = models.TextField()

    class Meta:
        verbose_name = _("request")
        verbose_name_plural = _("requests")
        indexes = [models.Index(fields=["status", "created_at"])]

    def __str__(self) -> str:
        return types.reference(self.id)

    @property
    def data(self) -> types.Request:
        return types.Request.model_validate_json(self.document)

    def hold(self, request: types.Request) -> None:
        self.id = request.id
        self.kind = request.kind
        self.status = request.status
        self.created_at = request.created_at
        self.updated_at = timezone.now()
        self.document = request.model_dump_json()


class LogEntry(models.Model):
    """The append-only log of changes: one entry for each step in a request's life."""

    at = models.DateTimeField(_("when"), default=timezone.now)
    request = models.ForeignKey(Request, models.PROTECT, related_name="log", verbose_name=_("request"))
    action = models.CharField(_("action"), max_length=20)
    actor = models.CharField(_("by"), max_length=600)
    asked_by = models.CharField(_("asked by"), max_length=600, blank=True)
    shown = models.TextField(_("what was shown"), blank=True)
    rule = models.CharField(_("rule"), max_length=500, blank=True)
    release = models.IntegerField(_("release"), null=True, blank=True)
    note = models.TextField(_("note"), blank=True)
    before = models.TextField(_("order before"))
    after = models.TextField(_("order after"))

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log of changes")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return types.reference(self.request_id)


class ErasedName(models.Model):
    """The digest of an erased customer's id, email or phone, or of their order's number: see `orders.erased`."""

    digest = models.CharField(primary_key=True, max_length=64)
    erased_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class ErasureSalt(models.Model):
    """The one row that makes those digests differ from every other shop's."""

    salt = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "salt"


FILE_KINDS = {"orders": _("Orders"), "products": _("Products")}


class ColumnMapping(models.Model):
    """What a shop said about a file's columns, kept for the next file that has them."""

    name = models.CharField(_("first used for"), max_length=200)
    kind = models.CharField(_("holds"), max_length=10, choices=FILE_KINDS)
    signature = models.CharField(max_length=100)  # of the header, or a preset's name
    choices = models.JSONField()
    saved_at = models.DateTimeField(_("saved"), auto_now=True)

    class Meta:
        verbose_name = _("column mapping")
        verbose_name_plural = _("column mappings")
        default_permissions = ["view", "delete"]
        constraints = [models.UniqueConstraint(fields=["kind", "signature"], name="one_mapping_per_header")]

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """Files from the upload page. They wait in the data folder until they are imported, or for a day."""

    STATES = {"waiting": _("Not imported yet"), "running": _("Importing"), "done": _("Imported"), "failed": _("Failed")}

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(_("holds"), max_length=10, choices=FILE_KINDS)
    names = models.JSONField(_("files"))
    options = models.JSONField(default=dict)
    state = models.CharField(_("state"), max_length=10, choices=STATES, default="waiting")
    percent = models.IntegerField(default=0)
    report = models.JSONField(default=list)  # the counts, or the faults
    unknown_statuses = models.JSONField(default=list)
    by = models.CharField(_("by"), max_length=200)
    created_at = models.DateTimeField(_("uploaded"), default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = _("import")
        verbose_name_plural = _("imports")
        default_permissions = ["add", "view"]

    def __str__(self) -> str:
        return ", ".join(self.names)
