"""Liquid, cut down to what a reply needs. With no loops and no assignment, a template cannot run away."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo

import liquid
from liquid.exceptions import ResourceLimitError

from languages import DECLARATIONS
from workflows.content import Language, Text
from workflows.facts import Moment, Money, write_day, write_money

# Not `case`: it renders a block once for each value that matches, so `when 1, 1, 1` is a loop, and nests like one.
TAGS = ("if", "unless", "comment", "#")
FILTERS = ("append", "capitalize", "default", "downcase", "minus", "plus", "prepend", "truncate", "upcase")
MAX_OUTPUT = 100_000
MAX_FILTERS = 30  # Liquid's own limits count neither a chain's length nor the text that `append` builds along it
_LONG_FACT = 1000

_liquid = liquid.Environment(
    undefined=liquid.FalsyStrictUndefined,
    resource_limits=liquid.ResourceLimits(max_render_size=MAX_OUTPUT, max_block_depth=10, max_expression_depth=30),
)
_liquid.tags = {name: _liquid.tags[name] for name in TAGS}
_liquid.filters = {name: _liquid.filters[name] for name in FILTERS}
MARKUP = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_BARE_FACT = re.compile(r"\{\{ *\w+\.\w+ *\}\}|\{% *(?:(?:if|elsif|unless) +\w+\.\w+|else|endif|endunless) *%\}")
_GAPS = re.compile(r" {2,}")

type Plain = str | int | bool | None


@dataclass(frozen=True)
class Template:
    parsed: liquid.Template
    facts: tuple[str, ...]
    # Most templates only show facts, or ask whether there is one. Then Liquid's output depends on nothing but which
    # facts are present, so it is run once for each such case, and leaves a format string. None for other templates.
    formats: dict[tuple[bool | str | None, ...], str] | None = field(default=None, compare=False)

    @classmethod
    def parse(cls, source: str) -> "Template":
        """Raises `LiquidError`."""
        if sum(markup.count("|") for markup in MARKUP.findall(source)) > MAX_FILTERS:
            raise ResourceLimitError("too many filters")
        parsed = _liquid.parse(source)
        is_simple = not re.search("[{}]", _BARE_FACT.sub("", source))
        return cls(parsed, tuple(sorted(parsed.global_variable_paths())), {} if is_simple else None)

    def fill(self, values: dict[str, Plain]) -> str:
        # Only Liquid stops part-way, so a long fact, which a template may repeat hundreds of times, goes through it.
        if self.formats is None or any(isinstance(value, str) and len(value) > _LONG_FACT for value in values.values()):
            filled = self._run(values)
        else:
            filled = self._format(self.formats, values)
        if len(filled) > MAX_OUTPUT:
            raise ResourceLimitError("the reply is too long")
        return _GAPS.sub(" ", filled).strip()

    def _format(self, formats: dict[tuple[bool | str | None, ...], str], values: dict[str, Plain]) -> str:
        given = [values[fact] for fact in self.facts]
        case = tuple(
            value if value is None or isinstance(value, bool) else f"{{{at}}}" for at, value in enumerate(given)
        )
        if case not in formats:
            formats[case] = self._run(dict(zip(self.facts, case, strict=True)))
        return formats[case].format(*given)

    def _run(self, values: dict[str, Plain]) -> str:
        nested: dict[str, dict[str, Plain]] = {}
        for fact, value in values.items():
            root, _, name = fact.partition(".")
            nested.setdefault(root, {})[name] = value
        return self.parsed.render(nested)


def write(value: Plain | date | Money | Moment | Text | list[str], language: Language, zone: tzinfo) -> Plain:
    """A fact as the shopper reads it. Empty becomes nil, because Liquid counts an empty string as true."""
    match value:
        case str():
            return value or None
        case Money():
            return write_money(value, language)
        case Moment(at):
            local = at.astimezone(zone)
            return f"{write_day(local.date(), language)} {local:%H:%M}"
        case datetime():
            return write_day(value.astimezone(zone).date(), language)
        case date():
            return write_day(value, language)
        case Text():
            return value.best_for(language) or None
        case list():
            return DECLARATIONS[language].list_separator.join(value) or None
    return value
