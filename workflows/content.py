"""Everything that operators edit, as one value. A release stores it whole."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

type Language = Literal["en", "zh"]
type Operator = Literal[
    "is", "is_not", "one_of", "none_of", "above", "at_least", "below", "at_most", "includes", "excludes"
]
type Value = bool | int | float | str | list[str]

LANGUAGES: tuple[Language, ...] = ("en", "zh")
MOST_CONDITIONS = 20
MOST_RULES = 2000  # for one decision
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_]{1,60}$")]
Wording = Annotated[str, StringConstraints(max_length=4000, pattern=r"^[^\x00]*$")]
Limit = Annotated[Decimal, Field(ge=0, lt=10**12)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Text(Part):
    en: Wording = ""
    zh: Wording = ""

    def get(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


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
