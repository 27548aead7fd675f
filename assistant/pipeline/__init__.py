"""The steps of a turn, around the dialogue. `runner` takes them in order."""
