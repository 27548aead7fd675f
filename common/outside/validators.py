"""Checking an address that an operator types."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _


class _Address(URLValidator):
    """Also a bare host name, as containers have."""

    host_re = f"(?:{URLValidator.host_re}|{URLValidator.hostname_re})"
    regex = rf"^https?://(?:{URLValidator.ipv4_re}|{URLValidator.ipv6_re}|{host_re})(?::[0-9]{{1,5}})?(?:[/?]\S*)?\Z"


def validate_address(url: str) -> None:
    if "@" in url.partition("//")[2].partition("/")[0]:
        raise ValidationError(_("Leave the user name and password out: credentials come from the environment."))
    _Address(message=_("Enter a whole address, such as https://shop.example.com/path."))(url)
    try:
        urlsplit(url).port  # noqa: B018  it checks the range
    except ValueError:
        raise ValidationError(_("The port must be a number up to 65535.")) from None
