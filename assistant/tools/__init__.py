"""Shopclerk as a tool for other services and agents. REST and MCP are generated from one catalogue."""
