"""Values that every turn needs and that seldom change, read from the database at most once a second."""

import time
from collections.abc import Callable

SECONDS = 1.0
_all: list["Recent[object]"] = []


class Recent[T]:
    """Decorates a function without arguments. Other processes see a change within `SECONDS`."""

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self._held: tuple[float, T] | None = None
        _all.append(self)

    def __call__(self) -> T:
        held = self._held
        now = time.monotonic()
        if held is None or now - held[0] > SECONDS:
            held = self._held = (now, self._read())
        return held[1]

    def forget(self) -> None:
        self._held = None


def forget_all() -> None:
    for value in _all:
        value.forget()
