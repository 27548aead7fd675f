"""The shop's own order service, over HTTP or MCP."""
