"""Other people's servers: the shop's order service, carriers, and the receivers of webhooks."""
