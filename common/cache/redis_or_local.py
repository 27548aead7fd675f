"""The cache on Redis. While Redis is away, the cache named in FALLBACK stands in, so chat and limits go on."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
RETRY_SECONDS = 2.0


def _falling_back(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrLocal", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrLocal.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                RedisOrLocal.retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Redis is unavailable (%s): using a local cache", type(error).__name__)
        return getattr(caches[self.fallback], name)(*args, **kwargs)

    return method


class RedisOrLocal(RedisCache):
    retry_at = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.fallback: str = params["FALLBACK"]


for _name in ("add", "get", "set", "touch", "delete", "get_many", "has_key", "incr", "set_many", "delete_many"):
    setattr(RedisOrLocal, _name, _falling_back(_name))
