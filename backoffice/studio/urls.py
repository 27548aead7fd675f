from django.urls import path, register_converter
from django.urls.converters import StringConverter
from django.views.generic import RedirectView

from backoffice.studio.pages import (
    brake,
    diagram,
    not_understood,
    policy,
    previews,
    prompts,
    replies,
    rule_editor,
    rules,
    topics,
)


class KeyConverter(StringConverter):
    """What `workflows.content.Key` allows."""

    regex = "[a-z0-9_]{1,60}"


register_converter(KeyConverter, "key")

app_name = "studio"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="studio:replies")),
    path("policy/", policy.policy, name="policy"),
    path("brake/", brake.brake, name="brake"),
    path("replies/", replies.replies, name="replies"),
    path("replies/<str:key>/", replies.reply, name="reply"),
    path("preview/", previews.preview, name="preview"),
    path("rules/", rules.decisions, name="rules"),
    path("rules/<str:key>/", rules.decision, name="decision"),
    path("rules/<str:key>/new/", rule_editor.rule, name="new_rule"),
    path("rules/<str:key>/new/read-back/", rule_editor.read_back),
    path("rules/<str:key>/rule/<key:rule_id>/", rule_editor.rule, name="rule"),
    path("rules/<str:key>/rule/<key:rule_id>/read-back/", rule_editor.read_back),
    path("faqs/", topics.faqs, name="faqs"),
    path("new-faq/", topics.faq, name="new_faq"),
    path("faqs/<key:key>/", topics.faq, name="faq"),
    path("intents/", topics.intents, name="intents"),
    path("new-intent/", topics.intent, name="new_intent"),
    path("intents/<key:key>/", topics.intent, name="intent"),
    path("try-message/", topics.try_message, name="try_message"),
    path("model/", prompts.prompts, name="prompts"),
    path("model/test/", prompts.test_model, name="test_model"),
    path("not-understood/", not_understood.queue, name="queue"),
    path("diagram/", diagram.diagram, name="diagram"),
]
