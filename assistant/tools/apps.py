from django.apps import AppConfig


class ToolsConfig(AppConfig):
    name = "assistant.tools"

    def ready(self) -> None:
        from assistant.tools import changes  # noqa: F401  it registers a periodic job
