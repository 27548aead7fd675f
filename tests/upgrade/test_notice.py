"""The stored shop of `test_upgrade` has no notice, so this one is given one in the old columns."""

import json

from tests.support.server import Server

_MIGRATE_A_NOTICE = """
import json
from django.core.management import call_command
from django.db import connection
from workflows.models import Live

call_command("migrate", "workflows", "0001", verbosity=0)
with connection.cursor() as cursor:
    cursor.execute("UPDATE workflows_live SET notice_en = %s, notice_zh = %s", ["Closed today.", "今日休息。"])
call_command("migrate", verbosity=0)
print(json.dumps(Live.objects.get().notice))
"""


def test_a_notice_is_kept_in_each_language():
    with Server() as server:
        assert json.loads(server.python(_MIGRATE_A_NOTICE)) == {"en": "Closed today.", "zh": "今日休息。"}
