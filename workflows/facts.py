"""Facts are plain values with a source and a time. Templates get these, and never an object."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypedDict

from babel import dates, numbers

from languages import DECLARATIONS
from workflows.content import Language, Text


class Money(NamedTuple):
    amount: Decimal
    currency: str | None


class Moment(NamedTuple):
    """A time to be written with its hour. A bare datetime is written as its day."""

    at: datetime


@dataclass(slots=True)
class Facts:
    """Values that were read together. Those with no source, such as the shopper's own words, get no receipt."""

    values: Mapping[str, "Fact"]
    source: str = ""
    read_at: datetime | None = None


@dataclass(slots=True)
class Phrase:
    """A template with its facts, by the first part of their names. A phrase can be a fact in another."""

    key: str
    facts: Mapping[str, Facts] = field(default_factory=dict)


type Fact = str | int | bool | date | Money | Moment | Text | Phrase | list[str] | None


class Receipt(TypedDict):
    name: str
    value: str
    source: str
    read_at: str


@lru_cache(maxsize=4096)
def write_money(money: Money, language: Language) -> str:
    locale = DECLARATIONS[language].locale
    if money.currency is None:
        return numbers.format_decimal(money.amount, "#,##0.00", locale)
    return numbers.format_currency(money.amount, money.currency, locale=locale)


@lru_cache(maxsize=4096)
def write_day(day: date, language: Language) -> str:
    return dates.format_date(day, "medium", DECLARATIONS[language].locale)
