from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

_EDITING = ("workflows.view_edit", "workflows.change_edit", "workflows.view_live", "orders.view_order")
GROUPS = {"Editors": _EDITING, "Publishers": (*_EDITING, "workflows.publish", "workflows.change_live")}


class StudioConfig(AppConfig):
    name = "assistant.studio"
    verbose_name = _("Studio")

    def ready(self) -> None:
        post_migrate.connect(_create_groups, sender=self)


def _create_groups(**kwargs: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission
    from django.db import connection

    if Group._meta.db_table not in connection.introspection.table_names():
        return
    for label in ("workflows", "orders"):  # their own receivers run after this one
        create_permissions(apps.get_app_config(label), verbosity=0)
    for name, permissions in GROUPS.items():
        group, _created = Group.objects.get_or_create(name=name)
        for label, codename in (permission.split(".") for permission in permissions):
            group.permissions.add(Permission.objects.get(content_type__app_label=label, codename=codename))
