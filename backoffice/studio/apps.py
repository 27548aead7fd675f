from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from backoffice.accounts.groups import grant_after_migrating

_EDITING = ("workflows.view_edit", "workflows.change_edit", "workflows.view_live", "orders.view_order")
GROUPS = {"Editors": _EDITING, "Publishers": (*_EDITING, "workflows.publish", "workflows.change_live")}


class StudioConfig(AppConfig):
    name = "backoffice.studio"
    verbose_name = _("Studio")

    def ready(self) -> None:
        grant_after_migrating(self, GROUPS)
