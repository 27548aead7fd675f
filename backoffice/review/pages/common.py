from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from assistant.conversations.models import StoredTurn

MOST_ID = 2**31 - 1


def author_of(request: HttpRequest) -> str:
    return request.user.get_username()


def id_field(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MOST_ID, required=required)


def yaml_download(filename: str, text: str) -> HttpResponse:
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(text, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})


def turn_rows(turns: Iterable[StoredTurn]) -> list[dict[str, Any]]:
    return [turn_row(turn) for turn in turns]


def turn_row(turn: StoredTurn) -> dict[str, Any]:
    """For a turn that was read with its conversation."""
    conversation = turn.conversation
    return {
        "at": turn.created_at,
        "conversation": conversation,
        "shopper": conversation.email or conversation.phone or conversation.customer_id,
        "order": turn.trace.get("order", ""),
        "asked": turn.text,
        "told": "\n".join(reply["text"] for reply in turn.replies),
    }
