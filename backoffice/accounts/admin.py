"""Who may get in: users, their groups, and API keys."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission, User
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from assistant.channels.rest.models import SCOPES, ApiKey
from backoffice.admin_pages import render_page

admin.site.unregister([User, Group])

_ABILITIES = {"add": _("Can add"), "change": _("Can change"), "delete": _("Can delete"), "view": _("Can view")}


def _permission_label(permission: Permission) -> str:
    """Django stores a permission's name in English, and shows it as stored."""
    ability = _ABILITIES.get(permission.codename.removesuffix(f"_{permission.content_type.model}"))
    return f"{permission.content_type} | {ability or gettext(permission.name)}"


class _NamesPermissions(ModelAdmin):  # type: ignore[misc]
    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_manytomany(db_field, request, **kwargs)
        if db_field.related_model is Permission:
            field.queryset = field.queryset.select_related("content_type")
            field.label_from_instance = _permission_label
        return field


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User], _NamesPermissions):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    add_fieldsets = [(None, {"fields": ["username", "first_name", "email", "password1", "password2", "groups"]})]
    list_display = ["username", "first_name", "email", "in_groups", "is_superuser", "is_active"]
    list_filter = ["groups", "is_active"]
    filter_horizontal = ["user_permissions"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            return db_field.formfield(widget=UnfoldAdminCheckboxSelectMultipleWidget)
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, user: User, form: Any, change: bool) -> None:
        user.is_staff = user.is_staff or not change  # shoppers have no login here, so every new user is staff
        super().save_model(request, user, form, change)

    @admin.display(description=_("groups"))
    def in_groups(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin, _NamesPermissions):
    pass


def _scope_choices() -> list[tuple[str, str]]:
    return [(scope, f"{meaning} ({scope})") for scope, meaning in SCOPES.items()]


class ApiKeyForm(forms.ModelForm[ApiKey]):
    scopes = forms.MultipleChoiceField(
        label=_("Scopes"), choices=_scope_choices, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )


@admin.register(ApiKey)
class ApiKeyAdmin(ModelAdmin):  # type: ignore[misc]
    form = ApiKeyForm
    list_display = ["name", "hint", "may", "channel", "is_in_use", "created_at"]
    ordering = ["revoked", "-created_at"]

    def get_fields(self, request: HttpRequest, key: ApiKey | None = None) -> list[str]:
        fields = ["name", "scopes", "channel", "customer_id"]
        if key:
            fields += ["hint", "revoked"]
        return fields

    def get_readonly_fields(self, request: HttpRequest, key: ApiKey | None = None) -> list[str]:
        """A key is revoked because it may have leaked, so it never comes back."""
        if key and key.revoked:
            return ["hint", "revoked"]
        return ["hint"]

    def save_model(self, request: HttpRequest, key: ApiKey, form: Any, change: bool) -> None:
        if not change:
            request.META["shopclerk.new_secret"] = key.generate()
        key.save()

    def response_add(self, request: HttpRequest, key: ApiKey, post_url_continue: Any = None) -> HttpResponse:
        """The secret is in this one answer: a redirect would have to keep it in the session or a cookie."""
        return render_page(request, "accounts/new_key.html", key.name, secret=request.META["shopclerk.new_secret"])

    @admin.display(description=_("scopes"))
    def may(self, key: ApiKey) -> str:
        return ", ".join(key.scopes)

    @admin.display(description=_("in use"), boolean=True)
    def is_in_use(self, key: ApiKey) -> bool:
        return not key.revoked
