"""What a message is to the state machine, given what is pending. This is done once, for every flow."""
