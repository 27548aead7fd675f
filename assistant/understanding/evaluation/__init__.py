"""Scoring the tiers on labelled messages."""
