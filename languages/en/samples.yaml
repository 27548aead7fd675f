# For the previews of replies.
currency: USD
facts:
  items: [Linen Scarf (green), 2 × Beeswax Candle]
  name: Linen Scarf
  note: Gift wrapped, as you asked.
  carrier: DHL
  reason: too small
  old: 4 Harbour Road, Portland
  new: 18 Mill Lane, Salem
  description: Woven from washed linen.
  options: [green, yellow]
  in_stock: [green]
  sold_out: [yellow]
  why: Engraved items are made to order.
  event.text: Out for delivery
  given: kim@example.com
  place: Portland
  text: Sale orders ship in five days.

# In place of real people, in scenarios. A name takes one of the letters, and an address a number.
stand_in_name: "Shopper {}"
stand_in_letters: ABCDEFGHIJKLMNOPQRSTUVWXYZ
stand_in_address: "{} Example Street, Springfield, IL 62701"
