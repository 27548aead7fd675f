"""The log of changes is written in English, whoever causes an entry. This reads it in the admin's language."""

import re

from django.utils.translation import gettext as _

_PROOFS = "by a mailed link and a code|with a code|signed in|unverified"
_SHOPPER = re.compile(rf"(?P<who>.*) \((?P<proof>{_PROOFS}), (?P<channel>.*)\)")
_CHECKED = "checked by staff: "


def actor(stored: str) -> str:
    if shopper := _SHOPPER.fullmatch(stored):
        proofs = {
            "by a mailed link and a code": _("by a mailed link and a code"),
            "with a code": _("with a code"),
            "signed in": _("signed in"),
            "unverified": _("unverified"),
        }
        return _("%(who)s (%(proof)s, %(channel)s)") % (shopper.groupdict() | {"proof": proofs[shopper["proof"]]})
    if stored.startswith(_CHECKED):
        return _("checked by staff: %s") % stored.removeprefix(_CHECKED)
    systems = {
        "the order service": _("the order service"),
        "the shop's data": _("the shop's data"),
        "the erasure": _("the erasure"),
    }
    return systems.get(stored, stored)


def rule(stored: str) -> str:
    return _("faulty goods always reach staff") if stored == "faulty goods always reach staff" else stored


def note(stored: str, by: str) -> str:
    """What staff typed stays as it is. A note on a sending is made of Shopclerk's own sentences."""
    if not stored or by != "the order service":
        return stored
    return " ".join(_(sentence) for sentence in re.split(r"(?<=\.) ", stored) if sentence)
