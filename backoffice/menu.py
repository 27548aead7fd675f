"""How the admin looks, and its menu. Each entry shows only to those who may open it."""

from typing import Any

from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _


def _page(title: object, icon: str, url_name: str, *permissions: str) -> dict[str, Any]:
    return {
        "title": title,
        "icon": icon,
        "link": reverse_lazy(url_name),
        "permission": lambda request: request.user.has_perms(permissions),
    }


def _list(title: object, icon: str, model: str) -> dict[str, Any]:
    app, name = model.split(".")
    return _page(title, icon, f"admin:{app}_{name}_changelist", f"{app}.view_{name}")


def _count(page: str) -> dict[str, str]:
    return {"badge": f"backoffice.inbox.pages.{page}.badge", "badge_variant": "danger"}


def _in_a_chat(request: Any) -> bool:
    """By its address alone, the queue's entry would light up on every page of the inbox."""
    return getattr(request.resolver_match, "view_name", "") in ("inbox:queue", "inbox:conversation")


_DESK: list[dict[str, Any]] = [
    _page(_("Overview"), "monitoring", "admin:index", "insights.view_total"),
    _page(_("Inbox"), "inbox", "inbox:queue", "assistant.view_ticket") | _count("queue") | {"active": _in_a_chat},
    _page(_("Requests"), "assignment", "inbox:requests", "orders.view_request") | _count("requests"),
    _page(_("Conversations"), "question_answer", "insights:conversations", "assistant.view_conversation"),
    _list(_("Failed mail"), "unsubscribe", "assistant.mail"),
    _list(_("Saved replies"), "bookmark", "inbox.savedreply"),
    _page(_("Opening hours"), "schedule", "inbox:hours", "assistant.view_desk"),
]

_STUDIO: list[dict[str, Any]] = [
    _page(_("Policy"), "policy", "studio:policy", "workflows.view_edit"),
    _page(_("Replies"), "chat_bubble", "studio:replies", "workflows.view_edit"),
    _page(_("Rules"), "rule", "studio:rules", "workflows.view_edit"),
    _page(_("FAQ"), "quiz", "studio:faqs", "workflows.view_edit"),
    _page(_("Intents"), "signpost", "studio:intents", "workflows.view_edit"),
    _page(_("Not understood"), "psychology_alt", "studio:queue", "workflows.view_edit"),
    _page(_("Model"), "neurology", "studio:prompts", "workflows.view_edit"),
    _page(_("Flow diagram"), "account_tree", "studio:diagram", "workflows.view_edit"),
    _page(_("Brake"), "front_hand", "studio:brake", "workflows.view_live"),
    _page(_("Playground"), "forum", "review:playground", "workflows.view_edit", "orders.view_order"),
    _page(_("Scenarios"), "checklist", "review:scenarios", "workflows.view_edit"),
    _page(_("Review and publish"), "publish", "review:review", "workflows.view_edit"),
    _page(_("History"), "history", "review:history", "workflows.view_release"),
    _page(_("Who was told this?"), "person_search", "review:told", "assistant.view_conversation"),
]

_SHOP: list[dict[str, Any]] = [
    _list(_("Orders"), "receipt_long", "orders.order"),
    _list(_("Customers"), "groups", "orders.customer"),
    _list(_("Products"), "inventory_2", "orders.product"),
    _list(_("Imports"), "upload_file", "orders.upload"),
    _list(_("Column mappings"), "table_chart", "orders.columnmapping"),
    _list(_("Log of changes"), "history", "orders.logentry"),
]

_CONNECTIONS: list[dict[str, Any]] = [
    _page(_("Order service"), "dns", "connections:order_service", "connect.change_orderservice"),
    _page(_("Carriers"), "local_shipping", "connections:carriers", "connect.view_parcel"),
    _list(_("Outgoing webhooks"), "webhook", "connect.webhook"),
    _list(_("Webhook deliveries"), "outbox", "connect.delivery"),
    _list(_("Chat widgets"), "chat", "widget.widget"),
    _list(_("API keys"), "key", "assistant.apikey"),
]

_PEOPLE = [
    _list(_("Users"), "person", "auth.user"),
    _list(_("Groups"), "group", "auth.group"),
    _page(_("Export or erase"), "person_off", "privacy:customer", "privacy.export_person"),
    _page(_("Retention"), "auto_delete", "privacy:retention", "privacy.change_retention"),
]

UNFOLD = {
    "SITE_TITLE": "Shopclerk",
    "SITE_HEADER": "Shopclerk",
    "SITE_SYMBOL": "storefront",
    "SITE_URL": None,
    "DASHBOARD_CALLBACK": "backoffice.insights.front_page.context",
    "SHOW_LANGUAGES": True,
    "STYLES": ["/static/admin-pages/base.css"],
    "SIDEBAR": {
        "navigation": [
            {"title": _("Desk"), "items": _DESK},
            {"title": _("Assistant"), "items": _STUDIO},
            {"title": _("Shop"), "items": _SHOP},
            {"title": _("Connections"), "items": _CONNECTIONS},
            {"title": _("People"), "items": _PEOPLE},
        ]
    },
}
