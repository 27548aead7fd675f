from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AssistantConfig(AppConfig):
    name = "assistant"
    verbose_name = _("Assistant")

    def ready(self) -> None:
        """These register their receivers and jobs."""
        from assistant.conversations import notices  # noqa: F401
        from assistant.pipeline import slow_turns  # noqa: F401
        from assistant.webhooks import deliveries  # noqa: F401
