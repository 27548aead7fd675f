"""Keeps the sample shop and a real one out of each other's database."""

from typing import Any

from django.conf import settings
from django.db import connection
from django.dispatch import receiver

from assistant.channels.widget.models import Widget
from assistant.conversations.models import Conversation
from common.errors import Refused
from demo.models import Sample
from orders.models import Order, Product
from orders.signals import about_to_store


def holds_a_real_shop() -> bool:
    """It may be asked before migrating, so that a real shop's database is not touched at all."""
    tables = connection.introspection.table_names()
    filled = {
        model
        for model in (Sample, Order, Product, Conversation, Widget)
        if model._meta.db_table in tables and model._default_manager.exists()
    }
    return bool(filled) and Sample not in filled


@receiver(about_to_store)
def refuse_real_data(**kwargs: Any) -> None:
    if Sample.objects.exists():
        raise Refused(
            "sample_shop",
            f"{settings.DATA_DIR} holds the sample shop, so it takes no real orders or products. "
            "Use the migrate and serve commands, with SHOPCLERK_DATA_DIR unset or naming another folder.",
        )
