"""Django looks here for the tables of the label "assistant". Each is declared beside the code that uses it."""

import assistant.channels.rest.models
import assistant.conversations.models
import assistant.mail.models
import assistant.pipeline.models
import assistant.tickets.models  # noqa: F401
import common.jobs.models  # noqa: F401
