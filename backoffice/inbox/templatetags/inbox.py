from datetime import datetime, timedelta
from decimal import Decimal

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from backoffice.language_labels import language_name
from backoffice.shop import admin_cards, log_labels

register = template.Library()
register.filter(language_name)
register.filter(log_labels.actor)
register.filter(log_labels.note)


@register.filter
def age(since: datetime) -> str:
    minutes = (timezone.now() - since) // timedelta(minutes=1)
    parts = {"days": minutes // 1440, "hours": minutes // 60 % 24, "minutes": minutes % 60}
    if parts["days"] > 0:
        return _("%(days)s d %(hours)s h") % parts
    if minutes >= 60:
        return _("%(hours)s h %(minutes)s min") % parts
    return _("%(minutes)s min") % parts if minutes > 0 else _("under 1 min")


@register.filter
def money(amount: Decimal | None, currency: str | None) -> str:
    return admin_cards.money(amount, currency)
