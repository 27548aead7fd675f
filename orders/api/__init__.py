"""REST for orders and products: reading them, pushing them, and the shop platforms' webhooks."""
