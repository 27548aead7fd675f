"""Shopify's exports and webhooks."""
