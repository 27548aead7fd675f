"""Who acts for the shop: a user of the admin, or a helpdesk with a key."""

from dataclasses import dataclass
from typing import Any

from assistant.channels.rest.models import ApiKey


@dataclass(frozen=True)
class Agent:
    id: str
    name: str  # as other staff see it
    public_name: str  # as shoppers see it: never a login
    login: str  # for the log of changes

    @classmethod
    def of_user(cls, user: Any) -> "Agent":
        login = user.get_username()
        return cls(f"user:{user.pk}", (user.get_full_name() or login)[:200], user.first_name, login)

    @classmethod
    def of_key(cls, key: ApiKey, public_name: str = "") -> "Agent":
        return cls(f"key:{key.pk}", key.name, public_name, f"API key {key.name}")
