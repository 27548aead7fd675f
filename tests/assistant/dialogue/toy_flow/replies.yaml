propose.gift_wrap: You want order {{ order.number }} gift wrapped.
outcome.gift_wrap: Our team will wrap order {{ order.number }}.
refuse.gift_wrap: Order {{ order.number }} is too large to wrap.
button.gift_wrap: Gift wrapping
