"""REST for orders and products: reading them, and pushing them."""
