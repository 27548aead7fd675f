"""Why a file cannot be imported, in words that name the place and the cause."""

from django.utils.translation import gettext as _

_MOST_SHOWN = 20


class Unreadable(Exception):
    """Nothing was imported."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class BadValue(Exception):
    """One cell or row is at fault. Whoever catches it knows where."""

    def __init__(self, message: str, column: str = "") -> None:
        super().__init__(message)
        self.column = column


class UnknownStatus(BadValue):
    def __init__(self, word: str, column: str) -> None:
        advice = _("“%(word)s” is not a known status. Say what it means on the upload page, or with --status.")
        super().__init__(advice % {"word": word}, column)
        self.word = word


class Faults:
    """Collects several, so that a file is not mended one fault at a time."""

    def __init__(self) -> None:
        self.found: list[str] = []
        self.unknown_statuses: list[str] = []

    def add(self, place: str, fault: BadValue) -> None:
        if isinstance(fault, UnknownStatus):
            if fault.word in self.unknown_statuses:
                return
            self.unknown_statuses.append(fault.word)
        column = _(", column “%(column)s”") % {"column": fault.column} if fault.column else ""
        self.found.append(f"{place}{column}: {fault}")
        if len(self.found) >= _MOST_SHOWN:
            raise Unreadable(*self.found, _("There may be more."))

    def raise_any(self) -> None:
        if self.found:
            raise Unreadable(*self.found)


def row_of(file: str, number: int) -> str:
    return _("%(file)s, row %(number)d") % {"file": file, "number": number}


def line_of(file: str, number: int) -> str:
    return _("%(file)s, line %(number)d") % {"file": file, "number": number}
