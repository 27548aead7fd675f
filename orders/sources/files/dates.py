"""Dates as exports and spreadsheets write them. One without a zone stays so, and gets the import's later."""

import re
from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from common.text import clean
from orders.sources.files.cells import Spelling
from orders.sources.files.faults import BadValue

_MONTHS = "january february march april may june july august september october november december".split()
_ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d)?(?: ?[-+]\d\d:?\d\d|Z)?")
_DAYS = [
    re.compile(shape)
    for shape in (
        r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)日?",
        r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{4}|\d\d)",
        r"(?:[a-z]+,? )?(?P<day>\d\d?)(?:st|nd|rd|th)?[-. ]+(?P<name>[a-z]{3,})[-.,]* ?(?P<year>\d{4}|\d\d)",
        r"(?:[a-z]+,? )?(?P<name>[a-z]{3,})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    )
]
_TIME = re.compile(
    r"(?:t|,? ?(?:at )?)(?P<half>上午|下午)? ?(?P<hour>\d\d?):(?P<rest>\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<m>am|pm)?"
    r" ?(?P<utc>z|utc|gmt)?(?P<offset>[-+]\d\d(?::?\d\d)?)?"
)
_SERIAL = re.compile(r"[3-5]\d{4}(?:[.,]\d+)?")  # days since 1900, as a spreadsheet counts them
_SERIAL_START = datetime.fromisoformat("1899-12-30")


def moment(cell: str, spelling: Spelling) -> str:
    """In ISO 8601: a day alone, or a day and a time."""
    try:
        if _ISO.fullmatch(cell):
            datetime.fromisoformat(iso := cell[:16] + cell[16:].replace(" ", ""))
            return iso
        return _spelt_otherwise(" ".join(clean(cell).lower().split()), spelling).isoformat()
    except ValueError:
        raise BadValue(_("“%(value)s” is not a date. Write it like 2026-12-29 09:30.") % {"value": cell}) from None


def _spelt_otherwise(cell: str, spelling: Spelling) -> date:
    if _SERIAL.fullmatch(cell):
        return _SERIAL_START + timedelta(seconds=round(float(cell.replace(",", ".")) * 24 * 60 * 60))
    for shape in _DAYS:
        if found := shape.match(cell):
            day = _day(found, spelling)
            rest = cell[found.end() :]
            return datetime.combine(day, _time(rest)) if rest else day
    raise ValueError


def _day(found: re.Match[str], spelling: Spelling) -> date:
    parts = found.groupdict()
    year = int(parts["year"])
    if year < 100 and (year := year + 2000) > timezone.now().year + 1:
        raise ValueError  # more likely the year comes first
    if "name" in parts:
        months = [at for at, name in enumerate(_MONTHS, 1) if name.startswith(parts["name"])]
        return date(year, min(months), int(parts["day"]))
    if "month" in parts:
        return date(year, int(parts["month"]), int(parts["day"]))
    first = int(parts["first"])
    second = int(parts["second"])
    if max(first, second) > 12:
        spelling.date_order.seen.add(order := "dmy" if first > 12 else "mdy")
    else:
        doubt = _("“%(value)s” may have the day or the month first. Choose on the upload page, or use --date-order.")
        order = spelling.date_order.choose("dmy", doubt % {"value": found[0]}) if first != second else "dmy"
    return date(year, second, first) if order == "dmy" else date(year, first, second)


def _time(cell: str) -> time:
    found = _TIME.fullmatch(cell)
    if not found:
        raise ValueError
    hour = int(found["hour"])
    if half := found["half"] or found["m"]:
        hour = hour % 12 + (12 if half in ("下午", "pm") else 0)
    return time.fromisoformat(f"{hour:02}:{found['rest']}{found['offset'] or ('Z' if found['utc'] else '')}")
