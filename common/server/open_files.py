"""The limit on open files. Each connection is one."""

import resource
from contextlib import suppress

_WANTED = (65_536, 10_240)  # macOS may refuse the first, even where its hard limit is higher


def raise_limit() -> None:
    """The usual soft limit is 1,024, which as many open widgets would use up."""
    soft, hard = map(_finite, resource.getrlimit(resource.RLIMIT_NOFILE))
    for wanted in _WANTED:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), hard))
            return


def part(fraction: float, at_most: int) -> int:
    """How many connections of one kind a process holds, so that files are left for the other kinds."""
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(int(_finite(soft) * fraction), at_most)


def _finite(limit: int) -> int:
    return 2**63 - 1 if limit == resource.RLIM_INFINITY else limit
