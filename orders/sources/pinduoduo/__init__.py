"""Pinduoduo's exports."""
