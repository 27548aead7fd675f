"""Who may get in: users, their groups, and API keys."""
