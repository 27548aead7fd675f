"""The figures for Prometheus. They come from the database, so every process and host gives the same answer."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Min
from django.http import HttpResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from assistant.pipeline import release
from assistant.tickets.models import Ticket
from backoffice.insights import report
from backoffice.insights.figures import FAMILIES
from backoffice.insights.models import Progress, Setup, Total
from common.jobs.models import Job
from orders.models import Request


def response() -> HttpResponse:
    return HttpResponse(generate_latest(_Figures()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Figures(Collector):
    def collect(self) -> Iterator[Metric]:
        figures = report.summed(Total.objects.all())
        yield from _since_the_start(figures)
        setup = Setup.current()
        if (spent := report.cost(figures["model_tokens"], setup)) is not None:
            yield _gauge("model_cost", f"All tokens at today's price, in {setup.currency}", float(spent))
        yield from _right_now()


def _since_the_start(figures: Counter[str]) -> Iterator[Metric]:
    for name, family in FAMILIES.items():
        kind = GaugeMetricFamily if family.can_fall else CounterMetricFamily
        metric = kind(f"shopclerk_{family.metric}", str(family.title), labels=[family.label] if family.label else [])
        values = report.labelled(figures, name) if family.label else {"": figures[name]}
        for label, value in sorted(values.items()):
            metric.add_metric([label], value * family.unit)
        yield metric


def _right_now() -> Iterator[Metric]:
    now = timezone.now()
    overdue_since = Job.objects.filter(due_at__lt=now).aggregate(since=Min("due_at"))["since"] or now
    counted_at = Progress.last_finished()
    yield _gauge("live_release", "The number of the live release", release.live()[0].release_id)
    yield _gauge(
        "tickets_waiting", "Conversations that wait for staff", Ticket.objects.filter(status="waiting").count()
    )
    yield _gauge("requests_pending", "Requests that wait for staff", Request.objects.filter(status="pending").count())
    yield _gauge("job_delay_seconds", "How long the oldest due job has waited", (now - overdue_since).total_seconds())
    yield _gauge(
        "counted_timestamp_seconds", "When the figures were counted", counted_at.timestamp() if counted_at else 0
    )


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"shopclerk_{name}", meaning, value)
