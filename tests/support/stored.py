"""Looking through all that the database holds."""

import io

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection


def everything():
    """Every column of every table, as text, and what the sessions hold compressed."""
    yield "sessions", str([session.get_decoded() for session in Session.objects.all()]).lower()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table not in ("workflows_classifier", "workflows_release"):  # the starter's, and large
                cursor.execute(f'SELECT * FROM "{table}"')
                yield table, str(cursor.fetchall()).lower()


def found(traces):
    return {(table, trace) for table, text in everything() for trace in traces if trace in text}


def run(*words):
    call_command(*words, stdout=(out := io.StringIO()))
    return out.getvalue()
