"""One-time codes, which prove that a guest reads an order's email."""

import re
import secrets
from datetime import timedelta
from typing import NoReturn

from assistant.dialogue.effects import SendMail, Spend
from assistant.dialogue.facts import said
from assistant.dialogue.state import Challenge
from assistant.dialogue.turn import Button, Turn, person_button, phrase
from assistant.understanding.entities.addresses import delivery
from languages.words import Topic
from orders.lookup_keys import email_key

LIFETIME = timedelta(minutes=10)
TRIES = 3
SENDS_PER_ADDRESS = 5  # in an hour
SENDS_PER_CALLER = {"conversation": 3, "client": 10}
# Six digits that are neither called an order's number nor the start of a phone's.
_NO_ORDER = Topic("order_numbers").not_after("NOUN_BEFORE_NUMBER")
_CODE = re.compile(rf"(?<![0-9a-z#-]){_NO_ORDER}(\d{{3}})[ -]?(\d{{3}})(?![0-9a-z]|[ -]\d{{4}}\b)", re.IGNORECASE)


def hidden(text: str) -> tuple[str, str] | None:
    """The text with its code blotted out, and the code. Six digits in an address are its postcode."""
    code = _CODE.search(text)
    if code is None or code[0] in (delivery(text, "address").parts.address or ""):
        return None
    return _CODE.sub("••••••", text), code[1] + code[2]


def send(turn: Turn, email: str, *, deliver: bool = True, for_order: bool = True) -> NoReturn:
    """With `deliver` false everything looks the same to the guest, and no mail goes out."""
    limits = {f"code:{key}": SENDS_PER_CALLER[key.partition(":")[0]] for key in turn.guess_keys}
    limits[f"code:email:{email_key(email)}"] = SENDS_PER_ADDRESS
    if not turn.context.shop.within(limits):
        turn.state.challenge = None
        turn.finish(phrase("code.too_many"), buttons=[person_button(reason="unverified")])
    code = f"{secrets.randbelow(10**6):06d}"
    digest = turn.context.shop.digest(code if deliver else secrets.token_hex())
    turn.state.challenge = Challenge(
        digest=digest, email=email, expires_at=turn.context.now + LIFETIME, tries_left=TRIES
    )
    turn.effects.append(Spend(limits))
    if deliver:
        facts = said(digits=code)
        subject = turn.write(phrase("mail.code_subject", code=facts))
        body = turn.write(phrase("mail.code_body", code=facts))
        # Telling of a failed mail would tell that the address has orders.
        turn.effects.append(SendMail(email, subject, body, "code.not_sent" if for_order else ""))
    ask(turn, "code.sent" if for_order else "code.sent_if_known")


def ask(turn: Turn, key: str = "code.ask") -> NoReturn:
    turn.ask("code", phrase(key), buttons=[Button(phrase("button.resend"), "resend")])


def check(turn: Turn) -> bool:
    """Whether the code heard is the right one. After the last wrong try the task is given up."""
    state = turn.state
    challenge = state.challenge
    if challenge is None or turn.context.now > challenge.expires_at:
        ask(turn, "code.expired")
    if secrets.compare_digest(challenge.digest, turn.heard.code_digest):
        if turn.heard.link:
            state.verified_by_link = challenge.email
        else:
            state.verified_email = challenge.email
        state.challenge = None
        return True
    challenge.tries_left -= 1
    if challenge.tries_left:
        ask(turn, "code.wrong")
    state.drop_pending()
    turn.say(phrase("code.failed"), buttons=[person_button(reason="unverified")])
    return False
