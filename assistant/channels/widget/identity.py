"""Who is chatting. The browser is never believed: it only passes on what the shop or Shopclerk signed."""

import math
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Self

import jwt
from django.core import signing
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from assistant.channels.widget import links
from assistant.channels.widget.kind import KIND
from assistant.channels.widget.models import Widget, widgets_by_key
from assistant.conversations import lookup
from assistant.conversations.models import Conversation
from assistant.dialogue.turn import LinkProof
from assistant.pipeline.messages import Caller
from common.errors import Refused, explain
from common.rest.limits import client_address
from orders.access import Shopper
from orders.types import Short

LONGEST_SIGN_IN = timedelta(days=7)
_CLOCK_SKEW = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Visit:
    caller: Caller
    expires_at: float = math.inf
    link: links.Link | None = None

    @property
    def who(self) -> str:
        """Tells one person from the next, and says nothing about either."""
        return salted_hmac("widget visit", self.caller.owner, algorithm="sha256").hexdigest()[:24]

    @property
    def only(self) -> str:
        """A link opens one conversation, and no other."""
        return self.link.conversation_id if self.link else ""

    def conversation(self, conversation_id: str) -> Conversation:
        found = lookup.get(conversation_id)
        if not self.caller.may_use(found) or self.only not in ("", found.id):
            raise lookup.not_found()
        return found


class _Claims(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    sub: Short | None = None
    email: Short | None = None
    phone: Short | None = None
    exp: Annotated[float, Field(allow_inf_nan=False)]

    @model_validator(mode="after")
    def _names_somebody_for_a_while(self) -> Self:
        if not (self.sub or self.email or self.phone):
            raise ValueError("It needs sub, email or phone.")
        if self.exp > time.time() + (LONGEST_SIGN_IN + _CLOCK_SKEW).total_seconds():
            raise ValueError(f"exp is in seconds, and at most {LONGEST_SIGN_IN.days} days ahead.")
        return self


def _key(widget: Widget) -> jwt.Key:
    return jwt.Key.from_secret(widget.secret, "HS256")


def sign_shopper(widget: Widget, customer_id: str, seconds: int = 3600) -> str:
    """What a shop's own server does."""
    return jwt.encode({"sub": customer_id, "exp": int(time.time()) + seconds}, _key(widget))


def _visitor_signer() -> signing.Signer:
    return signing.Signer(salt="widget visitor", sep=".")


def new_visitor_token() -> str:
    return _visitor_signer().sign(secrets.token_urlsafe(24))


def visit_of(request: HttpRequest, authorization: str = "") -> Visit:
    scheme, _, token = (authorization or request.META.get("HTTP_AUTHORIZATION", "")).partition(" ")
    client = client_address(request)
    try:
        if scheme == "Link":
            return _by_link(token, client)
        if (widget := widgets_by_key().get(request.GET.get("widget", ""))) is None:
            raise Refused("no_widget", "There is no widget with this key.", 404)
        if scheme == "Shopper":
            return _signed_in(widget, token, client)
        if scheme == "Visitor":
            visitor = _visitor_signer().unsign(token)
            return Visit(Caller(KIND, widget.channel, visitor=visitor, client=client))
    except (jwt.ExpiredSignatureError, signing.SignatureExpired):
        raise Refused("token_expired", "The token has expired.", 401) from None
    except ValidationError as error:
        raise Refused("bad_token", f"The token is refused. {explain(error)}", 401) from None
    except (jwt.InvalidTokenError, signing.BadSignature) as error:
        cause = error if isinstance(error, jwt.InvalidTokenError) else "Its signature is wrong."
        raise Refused("bad_token", f"The token is refused. {cause}", 401) from None
    raise Refused("unauthenticated", "Send a token as: Authorization: Shopper <token>", 401)


def _signed_in(widget: Widget, token: str, client: str) -> Visit:
    # Shops' ids are often numbers, and their clocks often a little ahead.
    decoded = jwt.decode(token, _key(widget), options={"verify_sub": False, "verify_iat": False})
    claims = _Claims.model_validate(decoded)
    shopper = Shopper(claims.sub or "", claims.email or "", claims.phone or "")
    return Visit(Caller(KIND, widget.channel, shopper, client=client), claims.exp)


def _by_link(token: str, client: str) -> Visit:
    link, conversation = links.opened(token)
    prefix, _, name = conversation.owner.partition(":")
    visitor = name if prefix == "visitor" else ""
    proof: LinkProof = "verified" if link.is_verified else "unverified"
    caller = Caller(KIND, conversation.channel, conversation.shopper, visitor, client, link=proof)
    return Visit(caller, link=link)
