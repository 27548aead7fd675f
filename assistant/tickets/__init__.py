"""Conversations that need a person."""
