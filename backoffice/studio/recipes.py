"""Rules that many shops want, as a start for the editor."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Recipe:
    title: str
    decision: str
    when: list[tuple[str, str, Any]]
    then: str

    @property
    def initial(self) -> dict[str, Any]:
        return {"when": [{"fact": fact, "op": op, "value": value} for fact, op, value in self.when], "then": self.then}


def recipes() -> dict[str, Recipe]:
    today = timezone.localdate()
    year = today.year - (today.month == 1)  # in January, the December that is just over
    return {
        "final_sale": Recipe(
            _("Sale items are final"), "return", [("items.tags", "includes", ["sale"])], "refuse_final_sale"
        ),
        "repeat_customers": Recipe(
            _("No review for repeat customers under 50"),
            "review",
            [("request.kind", "is", "return"), ("customer.orders", "at_least", 2), ("request.amount", "below", 50)],
            "allow",
        ),
        "december": Recipe(
            _("Returns run to 31 January for December orders"),
            "return",
            [
                ("order.placed_on", "at_least", f"{year}-12-01"),
                ("order.placed_on", "at_most", f"{year}-12-31"),
                ("time.today", "at_most", f"{year + 1}-01-31"),
            ],
            "allow",
        ),
    }
