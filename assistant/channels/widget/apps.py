from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WidgetConfig(AppConfig):
    name = "assistant.channels.widget"
    verbose_name = _("Chat widget")
