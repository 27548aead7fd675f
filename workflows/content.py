"""Everything that operators edit, as one value. A release stores it whole."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, StringConstraints
from pydantic_core import CoreSchema, core_schema

from languages import CODES

if TYPE_CHECKING:
    type Language = str
else:
    type Language = Literal[CODES]
type Operator = Literal[
    "is", "is_not", "one_of", "none_of", "above", "at_least", "below", "at_most", "includes", "excludes"
]
type Value = bool | int | float | str | list[str]

MOST_CONDITIONS = 20
MOST_RULES = 2000  # for one decision
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_]{1,60}$")]
Wording = Annotated[str, StringConstraints(max_length=4000, pattern=r"^[^\x00]*$")]
Limit = Annotated[Decimal, Field(ge=0, lt=10**12)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Text(Mapping[Language, str]):
    """Wording by language. Every language is a key, and has an empty string where nothing is written."""

    def __init__(self, **wordings: str) -> None:
        self._wordings = {language: wordings.get(language, "") for language in CODES}

    def __getitem__(self, language: Language) -> str:
        return self._wordings[language]

    def __iter__(self) -> Iterator[Language]:
        return iter(self._wordings)

    def __len__(self) -> int:
        return len(self._wordings)

    def __repr__(self) -> str:
        return f"Text({self.written()})"

    @property
    def is_empty(self) -> bool:
        return not any(self._wordings.values())

    def written(self) -> dict[Language, str]:
        """Without the languages that have no wording."""
        return {language: wording for language, wording in self._wordings.items() if wording}

    def best_for(self, language: Language) -> str:
        """In that language, or else in the first that has any wording."""
        return self._wordings[language] or next(filter(None, self._wordings.values()), "")

    def joined(self) -> str:
        return "".join(self._wordings.values())

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """In a document it is a plain mapping, and an unknown language is refused."""

        def dump(text: Text, info: core_schema.SerializationInfo) -> dict[Language, str]:
            return text.written() if info.exclude_defaults else dict(text)

        wording = core_schema.typed_dict_field(handler.generate_schema(Wording), required=False)
        return core_schema.no_info_after_validator_function(
            lambda wordings: cls(**wordings),
            core_schema.typed_dict_schema(dict.fromkeys(CODES, wording), extra_behavior="forbid"),
            serialization=core_schema.plain_serializer_function_ser_schema(dump, info_arg=True),
        )


class Policy(Part):
    """Values that rules and replies both read."""

    shop_name: Wording = ""
    return_days: Annotated[int, Field(ge=0, le=3650)] = 30
    review_limit: Limit = Decimal(200)  # in any currency that `review_limits` does not name
    review_limits: dict[Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")], Limit] = {}
    return_instructions: Text = Text()
    change_cutoff_hours: Annotated[int, Field(ge=0, le=87600)] | None = None
    late_after_days: Annotated[int, Field(ge=0, le=3650)] = 3
    fresh_hours: Annotated[int, Field(ge=1, le=87600)] = 24
    urgent_phrases: list[Wording] = []
    reworded: list[str] = []  # the informational replies that the model may reword


class Condition(Part):
    """Compares a fact with `value`, or with the policy value that `policy` names."""

    fact: str
    op: Operator
    value: Value | None = None
    policy: str | None = None


class Rule(Part):
    id: Key
    when: Annotated[list[Condition], Field(min_length=1, max_length=MOST_CONDITIONS)]
    then: str
    why: Text = Text()  # told to the shopper when the outcome is a plain refusal


class Faq(Part):
    title: Text
    questions: list[Wording] = []
    answer: Text = Text()  # without one, the question is offered to staff


class OwnIntent(Part):
    """An intent that the shop added. Its examples and patterns stand with the others."""

    title: Text
    answer: Text = Text()  # without one, it leads to a person


class Content(Part):
    format: Literal[1] = 1
    policy: Policy = Policy()
    replies: dict[str, Text] = {}
    rules: dict[str, Annotated[list[Rule], Field(max_length=MOST_RULES)]] = {}  # by decision; the first match wins
    faqs: dict[Key, Faq] = {}
    intents: dict[Key, OwnIntent] = {}
    patterns: dict[Key, list[Wording]] = {}  # by intent, in RE2
    prompts: dict[Key, Wording] = {}
    examples: dict[Key, list[Wording]] = {}  # by intent
