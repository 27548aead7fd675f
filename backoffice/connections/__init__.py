"""The pages for the order service, carriers, webhooks and widgets."""
