"""Whether staff are there to take a chat."""


def staff_present() -> bool:
    """With no opening hours set, nobody is promised."""
    return False
