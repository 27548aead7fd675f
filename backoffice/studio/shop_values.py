"""Values that the shop's recent data holds, to offer where an operator would have to remember them."""

from collections import Counter, defaultdict

from assistant.conversations.models import Conversation
from orders.models import Order, Product

LOOKED_AT = 300
MOST_OFFERED = 500


def in_use() -> dict[str, list[str]]:
    """By rule fact, the commonest first."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for order in (row.data for row in Order.objects.order_by("-placed_at")[:LOOKED_AT]):
        seen["order.currency"].update([order.currency] if order.currency else [])
        seen["order.tags"].update(order.tags)
        seen["customer.tags"].update(order.customer.tags)
        seen["items.tags"].update(tag for item in order.items for tag in item.tags)
        seen["items.skus"].update(item.sku for item in order.items)
    seen["items.tags"].update(tag for row in Product.objects.order_by("-id")[:LOOKED_AT] for tag in row.data.tags)
    seen["channel"].update(Conversation.objects.order_by("-id").values_list("channel", flat=True)[:LOOKED_AT])
    return defaultdict(
        list, {fact: [value for value, _ in counts.most_common(MOST_OFFERED)] for fact, counts in seen.items()}
    )
