"""The pages on which operators edit the draft."""
