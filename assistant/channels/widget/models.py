import secrets
import uuid

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.channels.widget.origins import origin_of
from assistant.conversations.models import Conversation
from common.cache.recent import Recent


def new_key() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_hex(32)


class Widget(models.Model):
    name = models.CharField(_("name"), max_length=100, help_text=_("Only staff see it."))
    channel = models.SlugField(
        _("channel"), max_length=60, default="web", help_text=_("Rules and charts tell conversations apart by it.")
    )
    allowed_origins = models.TextField(
        _("sites that may show it"),
        help_text=_("One address a line, such as https://example.com. With and without www are two sites."),
    )
    title = models.CharField(
        _("title"), max_length=60, blank=True, help_text=_("At the top of the chat. If empty, the shop's name.")
    )
    colour = models.CharField(
        _("colour"), max_length=7, default="#2f5bd7", validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z")]
    )
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)  # public: it is in the tag
    secret = models.CharField(_("signing secret"), max_length=64, default=new_secret, editable=False)

    class Meta:
        verbose_name = _("chat widget")
        verbose_name_plural = _("chat widgets")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        origins = []
        for address in self.allowed_origins.replace(",", " ").split():
            try:
                origins.append(origin_of(address))
            except ValueError:
                message = _("%(address)s is not a site's address. Write each site in full, like https://example.com.")
                raise ValidationError({"allowed_origins": message % {"address": address}}) from None
        self.allowed_origins = "\n".join(dict.fromkeys(origins))

    @property
    def origins(self) -> list[str]:
        return self.allowed_origins.split()

    @property
    def tag(self) -> str:
        loader = settings.PUBLIC_URL + static("widget/loader.js")
        return f'<script src="{loader}" data-widget="{self.key}" async></script>'


@Recent
def widgets_by_key() -> dict[str, Widget]:
    return {widget.key: widget for widget in Widget.objects.order_by("id")}


class Photo(models.Model):
    """A JPEG that Shopclerk encoded itself. Staff fetch it from the URL named `widget:photo`, by its id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="photos", db_index=False)
    after = models.IntegerField()  # the id of the transcript's line that it follows
    digest = models.CharField(max_length=64)  # so that a photo that is sent again is kept once
    width = models.IntegerField()
    height = models.IntegerField()
    created_at = models.DateTimeField(_("sent"), default=timezone.now, db_index=True)
    data = models.BinaryField()  # defer it in lists

    class Meta:
        verbose_name = _("photo")
        verbose_name_plural = _("photos")
        default_permissions = []  # whoever may see the conversation may see its photos
        constraints = [models.UniqueConstraint(fields=["conversation", "digest"], name="one_copy_of_a_photo")]

    def __str__(self) -> str:
        return str(self.id)


class Rating(models.Model):
    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="rating")
    score = models.PositiveSmallIntegerField(_("rating"))  # from 1 to 5
    comment = models.TextField(_("comment"), blank=True)
    created_at = models.DateTimeField(_("rated"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.score}/5"


class ReadMark(models.Model):
    """How far the shopper has come in a conversation. Without a row, they have seen nothing."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="read_mark")
    last_id = models.IntegerField(default=0)  # the highest id that was on their screen
    link_id = models.IntegerField(default=0)  # the same, for whoever holds a link that is not verified
    closed_id = models.IntegerField(default=0)  # where they ended the chat; a later line brings it back
    rewrites = models.IntegerField(default=0)  # how often an erasure changed lines that they may have on their screen

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return str(self.last_id)
