"""Transactions and connections."""
