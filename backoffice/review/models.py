from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from workflows.models import Release


class Scenario(models.Model):
    """A conversation that every later release must handle the same way."""

    name = models.CharField(_("name"), max_length=200, unique=True)
    document = models.TextField()  # a `Script`
    author = models.CharField(_("author"), max_length=200)
    saved_at = models.DateTimeField(_("saved"), default=timezone.now)

    class Meta:
        verbose_name = _("scenario")
        verbose_name_plural = _("scenarios")
        default_permissions = ()  # whoever edits may add one, and whoever may override one may change it

    def __str__(self) -> str:
        return self.name


class Review(models.Model):
    """The slow part of reviewing one state of the draft, as a job works it out."""

    fingerprint = models.CharField(max_length=32, unique=True)
    stage = models.CharField(max_length=12, default="queued")
    done = models.IntegerField(default=0)  # turns replayed, of `total`
    total = models.IntegerField(default=0)
    document = models.TextField(blank=True)  # the `Findings`
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.fingerprint


class Publication(models.Model):
    """How a release came to be published."""

    release = models.OneToOneField(Release, models.CASCADE, primary_key=True, related_name="publication")
    editors = models.JSONField(default=list)
    restores = models.IntegerField(null=True)  # the release that a rollback brought back
    overridden = models.JSONField(default=list)  # the names of the scenarios that failed
    override_reason = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.release)
