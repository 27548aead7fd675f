import json
from typing import Any

from django.db import migrations


def give_queued_mail_its_rows(apps: Any, schema_editor: Any) -> None:
    Job, Mail = apps.get_model("assistant", "Job"), apps.get_model("assistant", "Mail")
    for job in Job.objects.filter(name__in=["send_mail", "send_awaited_mail"]):
        is_a_code = job.name == "send_awaited_mail"
        mail = Mail.objects.create(purpose="code" if is_a_code else "change", **job.payload)
        job.name = "deliver_code" if is_a_code else "deliver_mail"
        job.payload = {"mail_id": mail.id}
        job.save()


def end_stuck_conversations(apps: Any, schema_editor: Any) -> None:
    """Their job used up its attempts, and nothing would ever answer them."""
    Job, Conversation = apps.get_model("assistant", "Job"), apps.get_model("assistant", "Conversation")
    answering = Job.objects.filter(name__in=["answer_with_the_model", "answer_waiting_messages"])
    in_hand = {job.payload["conversation_id"] for job in answering}
    waiting = set(Conversation.objects.filter(waiting__gt=0).values_list("id", flat=True))
    Job.objects.bulk_create(Job(name="leave_to_staff", payload={"conversation_id": each}) for each in waiting - in_hand)


def set_left_contacts_apart(apps: Any, schema_editor: Any) -> None:
    """One field held both the contact that proved an order and the one left for staff, which its ticket has too."""
    Ticket, Conversation = apps.get_model("assistant", "Ticket"), apps.get_model("assistant", "Conversation")
    for conversation_id, contact in list(Ticket.objects.exclude(contact="").values_list("conversation_id", "contact")):
        same = Conversation.objects.filter(id=conversation_id)
        state = json.loads(same.get().state_document)
        if state.get("contact") == contact and not state.get("proven"):
            state["left"] = [state.pop("contact")]
            same.update(state_document=json.dumps(state, ensure_ascii=False))


class Migration(migrations.Migration):
    dependencies = [("assistant", "0002_mail_and_links")]

    operations = [
        migrations.RunPython(give_queued_mail_its_rows),
        migrations.RunPython(end_stuck_conversations),
        migrations.RunPython(set_left_contacts_apart),
    ]
