"""Conversations that are kept as tests for every later release."""
