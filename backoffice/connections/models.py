"""Django looks here for the tables of the label "connect". Each is declared beside the code that uses it."""

import assistant.webhooks.models  # noqa: F401
import orders.carriers.models
import orders.sources.service.models  # noqa: F401
