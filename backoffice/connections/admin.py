"""Django looks here for the lists to register."""

from backoffice.connections import webhook_admin, widget_admin  # noqa: F401
