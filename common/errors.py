"""Errors that cross the apps."""

from pydantic import ValidationError


class Refused(Exception):
    """A request that cannot be carried out. `code` is stable, and `status` is what HTTP answers."""

    def __init__(self, code: str, message: str, status: int = 409) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status


class NeedsNetwork(Exception):
    """The work needs another server, and must be run again where it may wait for one."""

    def __init__(self, service: str = "") -> None:
        super().__init__(service)
        self.service = service


class Unavailable(Exception):
    """Another server gave no usable answer."""


class Temporary(Unavailable):
    """A fault that may be gone on the next try: a timeout, a lost connection, a 429 or a 5xx."""


class Unusable(Unavailable):
    """The server is up, and this one answer is no good. It does not count towards the breaker, which is for all."""


class NotSent(Temporary):
    """No connection was made, so it is certain that the other server did nothing."""


def explain(error: ValidationError) -> str:
    """The first few faults, each with its field: "items.0.price: Input should be a valid decimal"."""
    faults = [(".".join(map(str, fault["loc"])), fault["msg"]) for fault in error.errors()[:3]]
    messages = (f"{field}: {message}" if field else message for field, message in faults)
    return "; ".join(messages).replace("Value error, ", "")
