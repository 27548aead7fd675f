from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from workflows.content import Content

MODES = {
    "full": _("Full: answers and changes, as the rules allow"),
    "staff_approve": _("Staff approve every change"),
    "answers_only": _("Answers only: changes go to staff"),
    "off": _("Off: every message goes to staff"),
}


class Classifier(models.Model):
    """Trained arrays. Releases with the same examples share one."""

    fingerprint = models.CharField(primary_key=True, max_length=128)
    arrays = models.BinaryField()

    def __str__(self) -> str:
        return self.fingerprint


class Release(models.Model):
    """Whole and immutable."""

    document = models.TextField()
    classifier = models.ForeignKey(Classifier, models.PROTECT)
    author = models.CharField(_("author"), max_length=200)
    note = models.TextField(_("note"), blank=True)
    created_at = models.DateTimeField(_("published"), default=timezone.now)

    class Meta:
        verbose_name = _("release")
        verbose_name_plural = _("releases")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"#{self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A release never changes: publish another.")
        super().save(*args, **kwargs)

    @property
    def content(self) -> Content:
        return Content.model_validate_json(self.document)


class Live(models.Model):
    """The one row that says what shoppers get now: the live release, and the brake, which needs no publish."""

    release = models.ForeignKey(Release, models.PROTECT)
    mode = models.CharField(_("mode"), max_length=20, choices=MODES, default="full")
    flows_off = models.JSONField(_("flows switched off"), default=list, blank=True)  # intents
    widget_share = models.PositiveSmallIntegerField(_("share of visitors who see the widget (%)"), default=100)
    notice = models.JSONField(default=dict, blank=True)  # by language, for those in which it is written
    notice_until = models.DateField(_("last day of the notice"), null=True, blank=True)
    policy_reviewed_at = models.DateTimeField(null=True, blank=True)
    # The first review changed the policy, so what is live is still the starter's until the next publish.
    policy_awaits_publishing = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("brake")
        verbose_name_plural = _("brake")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return str(MODES[self.mode])

    @property
    def policy_is_the_shops(self) -> bool:
        return self.policy_reviewed_at is not None and not self.policy_awaits_publishing


class Edit(models.Model):
    """One part of the draft that differs from the live release: a reply, a decision's rules, a policy value."""

    section = models.CharField(max_length=20)
    key = models.CharField(max_length=100)
    document = models.TextField(blank=True)  # JSON; empty where the part is removed
    author = models.CharField(_("author"), max_length=200)
    saved_at = models.DateTimeField(_("saved"), default=timezone.now)

    class Meta:
        verbose_name = _("draft")
        verbose_name_plural = _("draft")
        constraints = [models.UniqueConstraint(fields=["section", "key"], name="one_edit_for_a_part")]
        default_permissions = ["view", "change"]
        permissions = [
            ("publish", _("Can publish and roll back")),
            ("override", _("Can publish past a failing scenario")),
        ]

    def __str__(self) -> str:
        return f"{self.section} > {self.key}"
