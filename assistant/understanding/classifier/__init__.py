"""The second tier, which is learned from the release's examples."""
