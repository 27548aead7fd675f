"""The widget as a kind of channel."""

from datetime import timedelta

from assistant.channels.kinds import ChannelKind

KIND = ChannelKind(
    name="widget",
    proof="token",
    shows_cards=True,
    delivery="chat_page",
    forgets_after=timedelta(hours=1),
    proposal_lifetime=timedelta(minutes=10),
)
