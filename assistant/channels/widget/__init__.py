"""The chat that a shop embeds in its pages. Nothing in the pipeline imports it."""
