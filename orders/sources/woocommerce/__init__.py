"""WooCommerce's exports and webhooks."""
