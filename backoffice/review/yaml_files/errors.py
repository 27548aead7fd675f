"""Why a file is refused."""

from django.utils.translation import gettext as _

MOST_FAULTS_SHOWN = 20


class BadFile(Exception):
    def __init__(self, *faults: str) -> None:
        self.faults = list(faults[:MOST_FAULTS_SHOWN])
        if more := len(faults[MOST_FAULTS_SHOWN:]):
            self.faults.append(_("And %s more.") % more)
        super().__init__("\n".join(self.faults))


def at_line(line: int, cause: str) -> str:
    return _("Line %(line)s: %(cause)s") % {"line": line, "cause": cause}
