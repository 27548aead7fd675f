"""Where orders and products come from. All of them enter through `storing`."""
