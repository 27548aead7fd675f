"""What a flow must know before it can go on. Each function returns the answer, or asks and raises `Pause`."""
