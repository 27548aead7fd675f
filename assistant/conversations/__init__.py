"""Stored conversations: finding, reading, adding to and watching one."""
