"""What is wrong with a piece of wording, said so that someone who does not program can mend it."""

import difflib
import re
from collections.abc import Sequence

from django.utils.translation import gettext as _
from liquid.exceptions import LiquidError, ResourceLimitError

from workflows.content import Policy
from workflows.render import FILTERS, MARKUP, Plain, Template
from workflows.snapshot import POLICY_FACTS

POLICY = tuple(f"policy.{name}" for name in POLICY_FACTS)
_NUMBERS = {f"policy.{name}" for name in POLICY_FACTS if isinstance(getattr(Policy(), name), int | None)}
_STRAY_BRACES = re.compile(r"\{\{|\}\}|\{%|%\}|｛｛|｝｝|[{｛]\s*\w+\.\w+\s*[}｝]")
_LOOSE_FACT = re.compile(r"[{｛]{1,3}\s*+([^{}｛｝%|]{1,60}?)\s*+[}｝]{1,3}")
_END_TAG = re.compile(r"^(expected|unexpected) tag '(\w+)'")


def template_faults(source: str, facts: Sequence[str] = (), required: Sequence[str] = ()) -> list[str]:
    """What is wrong with a template that may use `facts` and the policy's values."""
    try:
        template = Template.parse(source)
    except LiquidError as error:
        return [_explained(error)]
    offered = [*facts, *POLICY]
    faults = [not_on_offer(fact, offered) for fact in template.facts if fact not in offered]
    faults += [not_on_offer(name, FILTERS) for name in template.parsed.filter_names() if name not in FILTERS]
    if stray := _STRAY_BRACES.search(MARKUP.sub("", source)):
        faults.append(_("Shoppers would see “%s”. A fact needs two braces on each side.") % stray[0])
    return faults or _trial_faults(template, required)


def plain_text_faults(text: str) -> list[str]:
    """For wording that is shown as it is, inside a reply."""
    stray = _STRAY_BRACES.search(text)
    return [_("Shoppers would see “%s”. This text cannot hold facts.") % stray[0]] if stray else []


def corrections(source: str, facts: Sequence[str] = ()) -> dict[str, str]:
    """For each misspelt or badly bracketed fact, the text to put in its place."""
    offered = [*facts, *POLICY]
    found = {}
    for loose in _LOOSE_FACT.finditer(source):
        is_right = loose[1] in offered and loose[0].count("{") == loose[0].count("}") == 2
        if not is_right and (meant := _closest(loose[1], offered)):
            found[loose[0]] = f"{{{{ {meant} }}}}"
    for tag in re.findall(r"\{%.*?%\}", source):
        for name in re.findall(r"\b[A-Za-z]\w*\.\w+", tag):
            if name not in offered and (meant := _closest(name, offered)):
                found[tag] = found.get(tag, tag).replace(name, meant)
    return found


def not_on_offer(name: str, offered: Sequence[str]) -> str:
    if close := _closest(name, offered):
        return _("“%(name)s” is not on offer here. Did you mean “%(close)s”?") % {"name": name, "close": close}
    return _("“%s” is not on offer here.") % name


def _closest(name: str, offered: Sequence[str]) -> str:
    return next(iter(difflib.get_close_matches(name.lower(), offered, n=1)), "")


def _trial_faults(template: Template, required: Sequence[str]) -> list[str]:
    """Fill it in, to find what would fail before a shopper, and what is named but never shown."""
    values: dict[str, Plain] = {fact: 7 if fact in _NUMBERS else f"<{fact}>" for fact in template.facts}
    try:
        shown = template.fill(values)
        if not shown and not template.facts:
            return [_("This reply cannot be empty.")]
        # Two facts may each have a branch of their own, as a refund and an extra to pay do.
        shown += "".join(template.fill(values | {fact: None}) for fact in required if fact in values)
    except (LiquidError, ArithmeticError, ValueError) as error:
        if "not comparable" in str(error):
            return [_("Facts are written out as text, so they cannot be compared with a number. Use a rule for that.")]
        return [_("This wording would fail when it is filled in: %s.") % getattr(error, "message", error)]
    return [_("This reply must show {{ %s }}.") % fact for fact in required if f"<{fact}>" not in shown.lower()]


def _explained(error: LiquidError) -> str:
    message = str(getattr(error, "message", error))
    if isinstance(error, ResourceLimitError):
        return _("This wording is too involved. Use fewer conditions inside each other, and fewer filters.")
    if tag := _END_TAG.match(message):
        written = f"{{% {tag[2]} %}}"
        if tag[1] == "expected":
            return _("A condition is never closed. Put %s where it should end.") % written
        if tag[2].startswith(("end", "els")):
            return _("%s has no condition to belong to. Remove it, or open one before it.") % written
        return _("%s cannot be used in a reply. Only if, elsif, else and unless can.") % written
    return _("The wording has a mistake in its braces. A fact is written like {{ order.number }}. (%s)") % message
