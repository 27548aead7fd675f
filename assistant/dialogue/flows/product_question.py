"""A product's price or description, from the catalogue alone."""

from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.flows.stock import stock
from assistant.dialogue.product_facts import product_facts
from assistant.dialogue.slots.product import names_an_option, which_variants
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase
from common.text import fold
from languages.words import Topic

_PRICE = Topic("questions").pattern("PRICE")
_IS_THERE = Topic("questions").pattern("AVAILABILITY")


def product_question(turn: Turn, task: Task) -> None:
    variants = which_variants(turn, task)
    facts = product_facts(variants, turn.context.now, options=variants)
    folded = fold(task.text)
    if _IS_THERE.search(folded) and names_an_option(task.text, variants):
        stock(turn, task)
    elif _PRICE.search(folded) and facts.values["price"]:
        turn.say(phrase("product.price", product=facts))
    else:
        turn.say(phrase("product.about", product=facts), buttons=[person_button(reason="product")])


FLOW = Flow(
    intent="product_question",
    title=_("Product question"),
    position=120,
    run=product_question,
    slots=("product",),
    replies=(
        ReplyEntry("product", "product.price", _("Price"), "product", informational=True),
        ReplyEntry("product", "product.about", _("What the catalogue says"), "product", informational=True),
    ),
)
