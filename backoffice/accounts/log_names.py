def unnamed(*details: object) -> str:
    """What the log calls somebody who failed to sign in, in place of their name and address."""
    return "a visitor"
