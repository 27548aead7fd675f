"""MCP as a kind of channel. It has tool calls, and no conversations."""

from datetime import timedelta

from assistant.channels.kinds import ChannelKind

KIND = ChannelKind(
    name="mcp",
    proof="api_key",
    shows_cards=False,
    delivery="caller",
    forgets_after=timedelta(hours=1),
    proposal_lifetime=timedelta(minutes=10),
)
