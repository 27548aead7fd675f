"""Taobao's exports."""
