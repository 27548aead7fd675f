from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from backoffice.accounts.groups import grant_after_migrating

_AGENTS_MAY = """
    assistant.view_conversation assistant.view_ticket assistant.change_ticket assistant.view_desk
    assistant.view_mail assistant.delete_mail
    inbox.add_review inbox.view_savedreply inbox.add_savedreply inbox.change_savedreply inbox.delete_savedreply
    orders.view_request orders.change_request orders.view_order orders.view_customer orders.view_product
    orders.view_logentry
""".split()


class InboxConfig(AppConfig):
    name = "backoffice.inbox"
    verbose_name = _("Inbox")

    def ready(self) -> None:
        from backoffice.inbox import alerts, unread, waiting  # noqa: F401  they register their receivers and jobs

        grant_after_migrating(self, {"Agents": _AGENTS_MAY})
