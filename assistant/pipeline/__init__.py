"""The steps of a turn, around the dialogue. A message enters at `intake`, and `runner` takes it through them."""
