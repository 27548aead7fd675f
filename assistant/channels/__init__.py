"""The ways in. Each turns its own messages into turns, and replies into its own."""
