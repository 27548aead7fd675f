"""The ways in. Each folder is a kind of channel, which turns its own messages into turns, and replies into its own."""
