"""The ready-made groups. Each app adds what they may do in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.apps import AppConfig, apps
from django.db import connection
from django.db.models.signals import post_migrate


def grant_after_migrating(app: AppConfig, granted: Mapping[str, Iterable[str]]) -> None:
    """Call it in `ready`. `granted` has permissions such as "orders.view_order", by the group's name."""

    def grant(**kwargs: Any) -> None:
        from django.contrib.auth.management import create_permissions
        from django.contrib.auth.models import Group, Permission

        if Group._meta.db_table not in connection.introspection.table_names():
            return
        for label in {permission.partition(".")[0] for permissions in granted.values() for permission in permissions}:
            create_permissions(apps.get_app_config(label), verbosity=0)  # that app's own turn may come later
        for name, permissions in granted.items():
            group = Group.objects.get_or_create(name=name)[0]
            for label, codename in (permission.split(".") for permission in permissions):
                group.permissions.add(Permission.objects.get(content_type__app_label=label, codename=codename))

    post_migrate.connect(grant, sender=app, weak=False)
