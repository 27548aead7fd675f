"""Values as people and spreadsheets write them. What could mean two things is refused, never guessed."""

import re
import unicodedata
from decimal import Decimal

from django.utils.translation import gettext as _

from common.text import clean, storable
from orders.sources.files.faults import BadValue

_GUARDED = re.compile(r"""="(.*)"|'([-+=@\d].*)""", re.DOTALL)
_ODD_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": "", "\u200e": "", "\ufeff": ""})
_SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"}
_EXPONENT = re.compile(r"\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}([. ])\d{3}(?:\1\d{3})*")
_NEEDLESS_FRACTION = re.compile(r"(\d+)[.,]00?")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,2})?")
_UNIT = r"(?:[A-Z]{0,3}[$€£¥₹₩₽]|[A-Z]{3}|[元件个]|pcs|kr\.?|zł)?"
_NUMBER = re.compile(rf"(-?) ?{_UNIT} ?(-?)([0-9.,' ]*[0-9])([eE][-+]?[0-9]{{1,2}})? ?{_UNIT}")
_MARKS = {
    mark: re.compile(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{2,3}})*[{groups}][0-9]{{3}})(?:[{mark}]([0-9]+))?")
    for mark, groups in ((".", ",' "), (",", ".' "))
}
_DIGITS_KEPT = 15  # by a spreadsheet, of a number


class Habit:
    """How a file writes one thing, learnt from the cells that leave no doubt.

    A doubtful cell may come before any of those. The file is then read a second time, with the habit `settled`.
    """

    def __init__(self, told: str = "") -> None:
        self.seen = {told} if told else set()
        self.settled = False
        self._used: set[str] = set()

    def choose(self, fallback: str, doubt: str) -> str:
        if len(self.seen) != 1 and self.settled:
            raise BadValue(doubt)
        way = next(iter(self.seen)) if len(self.seen) == 1 else fallback
        self._used.add(way)
        return way

    @property
    def guessed_wrongly(self) -> bool:
        return bool(self._used) and (len(self.seen) != 1 or self._used != self.seen)


class Spelling:
    """The habits of one file."""

    def __init__(self, decimal_mark: str = "", date_order: str = "") -> None:
        self.decimal_mark = Habit(decimal_mark)
        self.date_order = Habit(date_order)
        self.long_numbers = Habit()

    def needs_second_reading(self) -> bool:
        habits = (self.decimal_mark, self.date_order, self.long_numbers)
        needed = any(habit.guessed_wrongly and not habit.settled for habit in habits)
        for habit in habits:
            habit.settled = True
        return needed


def bare(cell: str) -> str:
    """Without padding, and without the guards that keep a spreadsheet from taking it for a number."""
    if not (cell.isascii() and cell.isprintable()):
        if "\ufffd" in cell:
            raise BadValue(_("Some characters are not in the file's encoding. Save it as UTF-8, or use --encoding."))
        cell = unicodedata.normalize("NFC", storable(cell).translate(_ODD_SPACES))
    cell = cell.strip()
    if cell and cell[0] in "='#":
        if cell in _SPREADSHEET_ERRORS or (len(cell) > 3 and not cell.strip("#")):
            raise BadValue(_("“%(value)s” is a spreadsheet's error, not a value.") % {"value": cell})
        if guarded := _GUARDED.fullmatch(cell):
            return (guarded[1] or guarded[2] or "").strip()
    return cell


def text(cell: str, spelling: Spelling) -> str:
    return " ".join(cell.split())


def paragraphs(cell: str, spelling: Spelling) -> str:
    return cell


def words(cell: str, spelling: Spelling) -> list[str]:
    return [word for part in re.split("[,，;]", cell) if (word := part.strip())]


def currency(cell: str, spelling: Spelling) -> str:
    letters = clean(cell).upper()
    if not re.fullmatch("[A-Z]{3}", letters):
        raise BadValue(_("“%(value)s” is not a currency code such as USD.") % {"value": cell})
    return "CNY" if letters == "RMB" else letters


def code(cell: str, spelling: Spelling) -> str:
    """A SKU, a phone or a tracking number: text, which a spreadsheet may have taken for a number."""
    if not cell[0].isdigit():
        return cell
    if cell.isdigit():
        if len(cell) > _DIGITS_KEPT + 1 and cell[_DIGITS_KEPT:].strip("0"):
            spelling.long_numbers.seen.add("whole")
        elif len(cell) > _DIGITS_KEPT + 1:  # a true one ends in zeros now and then, but not every one in a file
            spelling.long_numbers.choose("whole", _made_a_number(cell))
        return cell
    if _EXPONENT.fullmatch(cell) or ("," in cell and _GROUPED.fullmatch(cell)):
        raise BadValue(_made_a_number(cell))
    return whole[1] if (whole := _NEEDLESS_FRACTION.fullmatch(cell)) and len(whole[1]) > 2 else cell


def identifier(cell: str, spelling: Spelling) -> str:
    """A short SKU may be "2.0", but an id is never meant so."""
    return code(whole[1] if (whole := _NEEDLESS_FRACTION.fullmatch(cell)) else cell, spelling)


def order_number(cell: str, spelling: Spelling) -> str:
    if _GROUPED.fullmatch(cell):
        raise BadValue(_made_a_number(cell))
    return identifier(cell, spelling)


def _made_a_number(cell: str) -> str:
    advice = _("A spreadsheet has turned this into the number “%(value)s”. Export it again, and keep it as text.")
    return advice % {"value": cell}


def number(cell: str, spelling: Spelling) -> Decimal:
    if plain := _PLAIN_NUMBER.fullmatch(cell):
        if plain[1]:
            spelling.decimal_mark.seen.add(".")
        return Decimal(cell)
    found = _NUMBER.fullmatch(clean(cell).replace("−", "-").replace("’", "'")) if len(cell) < 40 else None
    marks = {mark: parts for mark, shape in _MARKS.items() if found and (parts := shape.fullmatch(found[3].strip()))}
    if not found or not marks:
        raise BadValue(_("“%(value)s” is not a number.") % {"value": cell})
    mark = next((mark for mark, parts in marks.items() if parts[2]), next(iter(marks)))
    if len(marks) == 1:
        spelling.decimal_mark.seen.add(mark)
    elif marks[mark][2] and not found[4]:
        doubt = _("“%(value)s” may have decimals or thousands. Choose on the upload page, or use --decimal-mark.")
        mark = spelling.decimal_mark.choose(".", doubt % {"value": cell})
    whole = re.sub("[^0-9]", "", marks[mark][1]) or "0"
    return Decimal(f"{found[1] or found[2]}{whole}.{marks[mark][2] or 0}{found[4] or ''}")


def amount(cell: str, spelling: Spelling) -> Decimal:
    value = number(cell, spelling)
    if not 0 <= value < 10**12:
        raise BadValue(_("“%(value)s” cannot be an amount of money.") % {"value": cell})
    return as_money(value)


def deduction(cell: str, spelling: Spelling) -> Decimal:
    """A refund or a discount, which some exports write with a minus."""
    return amount(cell.replace("-", "", 1) if "E" not in cell.upper() else cell.lstrip("-"), spelling)


def as_money(value: Decimal) -> Decimal:
    """Two decimals, or up to four where they count."""
    return rounded if (rounded := round(value, 2)) == value else round(value, 4).normalize()


def count(cell: str, spelling: Spelling) -> int:
    value = number(cell, spelling)
    if value != int(value):
        raise BadValue(_("“%(value)s” is not a whole number.") % {"value": cell})
    return int(value)


def options(cell: str, spelling: Spelling) -> dict[str, str]:
    """ "Size: M; Colour: navy", or the values alone."""
    parts = [part for part in re.split("[;；|]" if re.search("[:：]", cell) else "[;；|,/]", cell) if part.strip()]
    pairs = [re.split("[:：]", part, maxsplit=1) for part in parts]
    return {(pair[0].strip() if pair[1:] else f"option {at}"): pair[-1].strip() for at, pair in enumerate(pairs, 1)}
