"""The ways in which one personal detail may be typed, as patterns over `plain` text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from common.text import HAN, fold, has_han
from languages.words import Topic
from orders.lookup_keys import national_number
from orders.types import ERASED

LETTER = rf"[^\W\d_{HAN}]"  # Chinese has no spaces, so its characters never join a word
_GAP = r"[\W_]{0,3}"
_TOKEN = re.compile(rf"{LETTER}+|\d+|[{HAN}]")
_words = Topic("personal_details")
_DIGITS = _words.words("DIGITS")
_DOT = rf"(?: ?\. ?|{_words.either('DOT')})"
_AT = rf"(?: ?[@#] ?|{_words.either('AT')})"
_TITLES = set(_words.words("TITLES"))
_CHINESE_TITLE = _words.either("TITLE_AFTER")
_CHINESE_REGION = _words.pattern("REGION")
_CHINESE_UNIT = _words.either("UNIT_AFTER")
_SHORTEST_CODE = 5


def _alike(groups: str) -> dict[str, str]:
    return {word: f"(?:{'|'.join(group.split())})" for group in groups.split("|") for word in group.split()}


_STREET = _alike("|".join(_words.by_language("STREETS").values()))
_DIRECTION = _alike("|".join(_words.by_language("DIRECTIONS").values()))
_UNIT = _alike("|".join(_words.by_language("UNITS").values()))


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code).casefold())
        self[code] = fold("".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf")))
        return self[code]


_PLAIN = _Plain(str.maketrans(dict.fromkeys("øØ", "o") | dict.fromkeys("łŁ", "l") | dict.fromkeys("đĐ", "d")))


def plain(text: str) -> str:
    """Lower case, narrow and Simplified, with no accents or invisible marks. Each character is changed by itself."""
    return text.translate(_PLAIN)


@dataclass
class Spellings:
    sure: set[str] = field(default_factory=set)  # each points to the person by itself
    hints: set[str] = field(default_factory=set)  # such as a first name: it counts only beside something sure
    codes: set[str] = field(default_factory=set)  # sure as a whole word
    numbers: set[str] = field(default_factory=set)  # sure after "order" or "#"

    def __sub__(self, other: "Spellings") -> "Spellings":
        return Spellings(
            sure=self.sure - other.sure,
            hints=self.hints - other.hints,
            codes=self.codes - other.codes,
            numbers=self.numbers - other.numbers,
        )

    def add_email(self, email: str) -> None:
        name, _, domain = plain(email).partition("@")
        spelled = _AT.join(_DOT.join(map(re.escape, part.split("."))) for part in (name, domain))
        self.sure.add(rf"(?<![a-z0-9_%+])(?<![a-z0-9][.-]){spelled}(?![a-z0-9]|[.-][a-z0-9])")

    def add_phone(self, phone: str) -> None:
        if digits := national_number(phone):
            prefix = rf"(?:(?:\+|00)\d{{1,3}}{_GAP}|86{_GAP})?\(?(?:[01一幺]{_GAP})?"
            self.sure.add(rf"(?<!\d){prefix}{_spoken(digits)}(?!\d)")
            self.hints.add(rf"(?<!\d){_spoken(digits[-7:])}(?!\d)")

    def add_code(self, code: str) -> None:
        """A tracking number or a customer's id. One with no digits, or a short one, could be any word."""
        characters = "".join(_tokens(code))
        if len(characters) >= _SHORTEST_CODE and re.search(r"\d", characters):
            self.codes.add("[ _-]?".join(characters))

    def add_order_number(self, number: str) -> None:
        tokens = _tokens(number)
        if not tokens:
            return
        spelled = _GAP.join(_spoken(token, gap="[ -]?") if token.isdecimal() else token for token in tokens)
        self.numbers.add(spelled)
        whole = "".join(tokens)
        if whole.isdecimal() and 4 <= len(whole) <= 6:  # alone, it could be a house number or a postcode
            self.hints.add(_whole(spelled))
        elif len(whole) >= 4:
            self.codes.add(spelled)
        if len(tokens) > 1 and len(tokens[-1]) >= 4:  # "1042" for SO-1042
            self.hints.add(_whole(tokens[-1]))

    def add_name(self, name: str) -> None:
        if _is_hidden(name):
            return
        tokens = _tokens(name)
        if characters := [token for token in tokens if has_han(token)]:
            self._add_chinese_name(characters)
        words = [token for token in tokens if not has_han(token) and token not in _TITLES]
        self.hints.update(_whole(word) for word in words if len(word) > 1)
        if len(words) > 1:
            first, *middle, last = words
            middles = "".join(f"(?:{_GAP}{word})?" for word in middle)
            self.sure.add(_whole(f"{first}{middles}(?:{_GAP}{LETTER})?{_GAP}{last}"))
            self.sure.add(_whole(f"{last}{_GAP}{first}{middles}"))
            self.sure.add(_whole(rf"{first[0]}\. ?{last}"))

    def _add_chinese_name(self, characters: list[str]) -> None:
        name = "".join(characters)
        if len(name) < 2 or re.search(f"{_CHINESE_TITLE}$", name):  # 王先生 is millions of people
            self.hints.add(name if len(name) > 1 else name + _CHINESE_TITLE)
            return
        self.sure.add(_GAP.join(characters))
        self.hints.add(f"{name[0]}{name[1]}?{_CHINESE_TITLE}")
        if len(name) > 2:
            self.hints.add(name[-2:])

    def add_address(self, address: str) -> None:
        """The street and the house are enough. Whatever else of the address stands beside them goes too."""
        if _is_hidden(address) or len(_tokens(address)) < 2:
            return
        if has_han(address):
            self._add_chinese_address("".join(_tokens(address)))
            return
        words = _tokens(address)
        street = _street_of(address)
        others = _either(_address_word(word) for word in words if word not in street)
        spelled = _street_pattern(street)
        patterns = self.sure if any(map(str.isdecimal, address)) else self.hints  # "Local pickup" is nobody's home
        patterns.add(_whole(rf"(?:{others}{_GAP}){{0,4}}{spelled}(?:{_GAP}{others}){{0,8}}"))
        names = [word for word in street if not word.isdecimal()]
        if len(names) > 1:  # "Alder Lane"
            self.hints.add(_whole(_GAP.join(map(_address_word, names))))
        if len(street) > 2 and street[-1] in _STREET:  # "18 Alder"
            self.hints.add(_whole(_GAP.join(map(_address_word, street[:-1]))))
        self.hints.update(_whole(word) for word in words if word.isdecimal() and len(word) >= _SHORTEST_CODE)

    def _add_chinese_address(self, address: str) -> None:
        regions = []
        while region := _CHINESE_REGION.match(address):
            if len(address) - region.end() < 3:
                break
            regions.append(region[0])
            address = address[region.end() :]
        if _CHINESE_REGION.fullmatch(address):  # a whole district is nobody's home
            return
        before = "".join(f"(?:{region}?{_GAP})?" for region in regions)  # 上海 for 上海市
        house = re.match(r"(\D{2,})(\d+)", address)
        if house is None:
            self.sure.add(before + _GAP.join(address))
            return
        street = _GAP.join(house[1])
        rest = re.findall(rf"\d+|{_CHINESE_UNIT}|(?:(?!{_CHINESE_UNIT})\D)+", address[house.end() :])
        after = _either([_CHINESE_UNIT, *(_house_number(part) if part.isdecimal() else part for part in rest)])
        self.sure.add(rf"{before}{street}{_GAP}{_house_number(house[2])}(?:{_GAP}{after})*")
        self.hints.update(place for place in (house[1], *rest) if _is_chinese_place(place))
        for estate, building in pairwise(rest):  # 阳光小区3栋 needs no street
            if _is_chinese_place(estate) and building.isdecimal():
                self.sure.add(rf"{before}{estate}{_GAP}{_house_number(building)}(?:{_GAP}{after})*")


def _is_chinese_place(name: str) -> bool:
    return len(name) > 2 and has_han(name)


def _is_hidden(detail: str) -> bool:
    """By the shop's export, or by an earlier erasure."""
    return "*" in detail or detail == ERASED


def _tokens(text: str) -> list[str]:
    """Letters and digits only, so none needs escaping."""
    return _TOKEN.findall(plain(text))


def _whole(pattern: str) -> str:
    return rf"(?<!{LETTER})(?!(?<=\d)\d){pattern}(?!{LETTER})(?!(?<=\d)\d)"


def _either(patterns: Iterable[str]) -> str:
    """The longest first, so that none stops short of another."""
    longest_first = sorted(set(patterns), key=lambda each: (-len(each), each))
    choices = "|".join(longest_first) or "(?!)"
    return f"(?:{choices})"


def _spoken(digits: str, gap: str = _GAP) -> str:
    return gap.join(f"[{digit}{_DIGITS[int(digit)][1:]}]" for digit in digits)


def _house_number(digits: str) -> str:
    """88 is also 八十八, 18 is 十八, and 20 is 二十."""
    spelled = _spoken(digits, gap="[十百千]?").replace("[1", "[1十").replace("[0", "[0十百")
    return rf"{spelled}(?!\d)"


def _address_word(word: str) -> str:
    if word == "po":
        return f"p{_GAP}o"
    if word.endswith("strasse"):
        return word.removesuffix("asse") + "(?:asse)?"
    return _STREET.get(word) or _DIRECTION.get(word) or _UNIT.get(word) or word


def _street_pattern(words: list[str]) -> str:
    """People write 500 5th Ave for 500 West 5th Avenue, but 4 West Road has no other name."""
    pattern = _address_word(words[0])
    for word in words[1:]:
        spelled = _GAP + _address_word(word)
        is_optional = word in _DIRECTION and len(words) > 3
        pattern += f"(?:{spelled})?" if is_optional else spelled
    return pattern


def _street_of(address: str) -> list[str]:
    """The words that name the house and its street, or failing that all of them."""
    address = re.sub(r"^(\d+\w?),", r"\1", address.strip())  # "18, Alder Lane"
    address = re.sub(rf"\b{_UNIT['flat']}\b\W*\w+", ",", plain(address))
    earlier: list[str] = []
    for part in re.split(r"[,\n]", address):
        words = _tokens(part)
        ends = [at + 1 for at, word in enumerate(words) if at > 1 and word in _STREET]
        if ends:
            return words[: ends[0]]
        is_bare_street = len(words) == 2 and words[1] in _STREET
        if earlier and is_bare_street:  # "Rose Cottage, Mill Lane"
            return earlier + words
        earlier = words
        has_number = any(word.isdecimal() and len(word) < _SHORTEST_CODE for word in words)
        has_name = any(word.isalpha() and len(word) > 2 for word in words)
        if has_number and has_name:
            return words[:4]
    return _tokens(address) or ["(?!)"]
