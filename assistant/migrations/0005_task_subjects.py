import json
from typing import Any

from django.db import migrations

_FIELDS = {"stock": "product", "product_question": "product", "faq": "faq", "add_tracking": "tracking_number"}


def give_each_subject_its_field(apps: Any, schema_editor: Any) -> None:
    """An open task's `subject` was a product, an FAQ, a tracking number, or the mark of an address's fragment."""
    conversations = apps.get_model("assistant", "Conversation").objects
    with_a_subject = conversations.filter(state_document__contains='"subject"')
    for conversation_id, document in list(with_a_subject.values_list("id", "state_document")):
        state = json.loads(document)
        for task in state.get("tasks", []):
            subject = task.pop("subject", "")
            if subject and task["intent"] == "change_address":
                task["address_is_fragment"] = True
            elif subject and task["intent"] in _FIELDS:
                task[_FIELDS[task["intent"]]] = subject
        conversations.filter(id=conversation_id).update(state_document=json.dumps(state, ensure_ascii=False))


class Migration(migrations.Migration):
    dependencies = [("assistant", "0004_channel_kind")]

    operations = [migrations.RunPython(give_each_subject_its_field)]
