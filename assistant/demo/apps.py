from django.apps import AppConfig


class DemoConfig(AppConfig):
    name = "assistant.demo"

    def ready(self) -> None:
        from assistant.demo import apart  # noqa: F401  it registers its receiver
