"""What can be done to an order at all, what it costs, and what the order looks like afterwards.

No rule of the shop's can override anything here. Nothing here touches the database.
"""
