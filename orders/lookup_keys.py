"""The forms in which order numbers, emails and phones are compared."""

import re
from contextlib import suppress

import phonenumbers

from common.text import clean

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NOT_DIGIT = re.compile(r"[^0-9]+")
_MASK = re.compile(r"[*•●]|[xX]{2}")
_SHORTEST_PHONE = 7


def number_key(number: str) -> str:
    """Shoppers leave out the sign, the dashes and the capitals. Leading zeros count."""
    return _NOT_ALPHANUMERIC.sub("", clean(number)).casefold()


def email_key(email: str | None) -> str:
    """Empty for an email that is missing or masked: such a one proves nothing."""
    key = clean(email).lower() if email else ""
    return key if "@" in key and "*" not in key else ""


def phone_key(phone: str | None) -> str:
    """The last digits, which every way of writing a number shares. It finds candidates; `same_phone` decides."""
    if not phone or _MASK.search(phone := clean(phone)):
        return ""
    digits = _NOT_DIGIT.sub("", phone)
    return digits[-_SHORTEST_PHONE:] if len(digits) >= _SHORTEST_PHONE and len(set(digits)) > 1 else ""


def national_number(phone: str | None) -> str:
    """At most ten digits, without a country's or a trunk's prefix: one form, for where two cannot be compared."""
    if not phone or not phone_key(phone):
        return ""
    phone = re.sub("^00", "+", clean(phone))
    digits = _NOT_DIGIT.sub("", phone)
    if phone.startswith("+"):
        with suppress(phonenumbers.NumberParseException):
            digits = str(phonenumbers.parse(phone).national_number)
    return digits.lstrip("0")[-10:]


def same_email(one: str | None, other: str | None) -> bool:
    return bool(key := email_key(one)) and key == email_key(other)


def same_phone(one: str | None, other: str | None) -> bool:
    if not one or not other or not phone_key(one) or phone_key(one) != phone_key(other):
        return False
    match = phonenumbers.is_number_match(clean(one), clean(other))
    if match == phonenumbers.MatchType.SHORT_NSN_MATCH:
        # One is the other's ending: fine where only a country code is left out, but a tail is too easy to guess.
        return min(len(_NOT_DIGIT.sub("", phone)) for phone in (one, other)) >= 10
    return match >= phonenumbers.MatchType.NSN_MATCH
