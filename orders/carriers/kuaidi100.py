"""Kuaidi100's real-time query. Asking about one number twice in half an hour can lock it, so no call is repeated."""

import hashlib
import json
import re
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, Field

from common.errors import Unavailable
from common.outside import outbound
from orders.carriers.types import ParcelEvent, ParcelState
from orders.carriers.vendor import NotTrackable, Query, Vendor, parsed
from orders.lookup_keys import number_key

_NO_RESULT = "500"
_NOT_FOUND = re.compile("查无结果|查询无结果")  # can come as an event, with the state "signed for"
_NEED_A_PHONE = ("shunfeng", "zhongtong")
_OF_THE_PARCEL = {
    "400": gettext_noop("Kuaidi100 does not take this carrier."),
    "408": gettext_noop("The carrier needs the recipient's phone."),
}
_OF_THE_ACCOUNT = {
    "503": gettext_noop("Kuaidi100 refused the signature: check the key."),
    "601": gettext_noop("The Kuaidi100 quota is spent."),
}
_STATES: dict[str, ParcelState] = {
    **dict.fromkeys(("0", "1", "7", "8", "10", "11", "12"), "in_transit"),
    **dict.fromkeys(("2", "13", "14"), "problem"),
    **dict.fromkeys(("4", "6"), "returning"),
    "3": "delivered",
    "5": "out_for_delivery",
}


class _Event(BaseModel):
    ftime: datetime | None = None
    context: str


class _Answer(BaseModel, coerce_numbers_to_str=True):
    code: str = Field("", alias="returnCode")
    nu: str = ""
    state: str = ""
    data: list[_Event] | None = None


def latest(query: Query, timeout: float) -> ParcelEvent | None:
    response = outbound.request("POST", settings.KUAIDI100_URL, timeout, data=_form(query))
    answer = parsed(_Answer, outbound.body_of(response))
    if answer.code == _NO_RESULT:
        return None
    if answer.code in _OF_THE_PARCEL:
        raise NotTrackable(_(_OF_THE_PARCEL[answer.code]))
    if answer.code in _OF_THE_ACCOUNT:
        raise Unavailable(_(_OF_THE_ACCOUNT[answer.code]))
    if answer.code not in ("", "200"):
        raise Unavailable(_("Kuaidi100 answered with the code %s.") % answer.code[:4])
    if number_key(answer.nu) != number_key(query.number):
        raise Unavailable(_("The answer is about another parcel."))
    if not answer.data or not (newest := answer.data[0]).context.strip() or _NOT_FOUND.search(newest.context):
        return None
    state = _STATES.get(answer.state, "unknown")
    return ParcelEvent(state=state, text=newest.context, at=newest.ftime, source=VENDOR.name, read_at=timezone.now())


def _form(query: Query) -> dict[str, str]:
    """The signature is over the very text that is sent."""
    digits = re.sub(r"^86(?=1\d{10}$)", "", re.sub(r"[^0-9*]", "", query.phone)).rpartition("*")[2]
    phone = {"phone": digits} if query.carrier in _NEED_A_PHONE and len(digits) >= 4 else {}
    asked = {"com": query.carrier, "num": query.number, **phone, "resultv2": "0", "show": "0", "order": "desc"}
    param = json.dumps(asked, separators=(",", ":"))
    customer = settings.KUAIDI100_CUSTOMER
    signed = f"{param}{settings.KUAIDI100_KEY}{customer}".encode()
    return {"customer": customer, "param": param, "sign": hashlib.md5(signed).hexdigest().upper()}


VENDOR = Vendor("Kuaidi100", latest, every=timedelta(minutes=31), sooner=timedelta(minutes=31), tries=1)
