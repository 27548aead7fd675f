"""The third tier: a language model."""
