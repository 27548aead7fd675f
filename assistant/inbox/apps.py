from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

AGENTS_MAY = {
    "assistant": "view_conversation view_ticket change_ticket view_desk",
    "inbox": "add_review view_savedreply add_savedreply change_savedreply delete_savedreply",
    "orders": "view_request change_request view_order view_customer view_product view_logentry",
}


class InboxConfig(AppConfig):
    name = "assistant.inbox"
    verbose_name = _("Inbox")

    def ready(self) -> None:
        from assistant.inbox import alerts, unread, waiting  # noqa: F401  they register their receivers and jobs

        post_migrate.connect(_create_the_agents_group, sender=self)


def _create_the_agents_group(**kwargs: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission
    from django.db import connection

    if "auth_group" not in connection.introspection.table_names():
        return
    group = Group.objects.get_or_create(name="Agents")[0]
    for app, names in AGENTS_MAY.items():
        create_permissions(installed.get_app_config(app), verbosity=0)  # that app's own turn may come later
        group.permissions.add(*Permission.objects.filter(content_type__app_label=app, codename__in=names.split()))
