"""Past releases: comparing them, rolling back, and moving one in or out as a file."""

from itertools import pairwise

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from backoffice.admin_pages import admin_page, render_page
from backoffice.review import difference, gate, publishing, release_files, sentences
from backoffice.review.pages.common import author_of, id_field, yaml_download
from backoffice.review.yaml_files.errors import BadFile
from backoffice.review.yaml_files.reader import MOST_BYTES
from backoffice.studio import labels
from common.database.transactions import Stale
from workflows import draft
from workflows.models import Edit, Live, Release


class CompareForm(forms.Form):
    old = id_field(required=False)
    new = id_field()


class RollBackForm(forms.Form):
    replacing = id_field()


@admin_page("workflows.view_release")
def page(request: HttpRequest) -> HttpResponse:
    listed = Paginator(Release.objects.select_related("publication").order_by("-id"), 10).get_page(
        request.GET.get("page")
    )
    releases = list(listed)
    earlier = Release.objects.filter(id__lt=releases[-1].pk).order_by("-id").first()
    contents = [each.content if each else None for each in (*releases, earlier)]
    titles = [
        [labels.place_title(place, new) for place, _was, _now in draft.differences(old, new)] if old and new else []
        for new, old in pairwise(contents)
    ]
    return render_page(
        request,
        "review/history.html",
        _("History"),
        page=listed,
        rows=list(zip(releases, titles, strict=True)),
        live=Live.objects.get().release_id,
        numbers=_numbers(),
        edits=Edit.objects.count(),
    )


def _numbers() -> list[int]:
    return list(Release.objects.order_by("-id").values_list("id", flat=True))


@admin_page("workflows.view_release")
def compare(request: HttpRequest) -> HttpResponse:
    form = CompareForm(request.GET)
    if not form.is_valid():
        raise Http404
    new = get_object_or_404(Release, id=form.cleaned_data["new"])
    if form.cleaned_data["old"]:
        old = get_object_or_404(Release, id=form.cleaned_data["old"])
    else:
        old = Release.objects.filter(id__lt=new.pk).order_by("-id").first() or new
    changes = difference.changes(old.content, new.content)
    title = _("From release %(old)s to release %(new)s") % {"old": old.pk, "new": new.pk}
    return render_page(request, "review/compare.html", title, old=old, new=new, changes=changes, numbers=_numbers())


@require_POST
@admin_page("workflows.publish")
def roll_back(request: HttpRequest, number: int) -> HttpResponse:
    wanted = get_object_or_404(Release, id=number)
    form = RollBackForm(request.POST)
    try:
        if not form.is_valid():
            raise Stale
        published = gate.roll_back(wanted, form.cleaned_data["replacing"], author_of(request))
    except Stale:
        messages.warning(request, _("Another release went live meanwhile, so nothing was rolled back. Look again."))
    except publishing.Invalid as invalid:
        messages.error(request, _("That release is not valid in this version of Shopclerk: %s") % invalid.problems[0])
    else:
        numbers = {"old": wanted.pk, "new": published.pk}
        messages.success(request, _("Release %(old)s is live again, as release %(new)s.") % numbers)
    return redirect("review:history")


@admin_page("workflows.view_release")
def download(request: HttpRequest, number: int) -> HttpResponse:
    content = get_object_or_404(Release, id=number).content
    return yaml_download(f"release-{number}.yaml", release_files.write_release(content))


@admin_page("workflows.view_edit")
def download_draft(request: HttpRequest) -> HttpResponse:
    return yaml_download("draft.yaml", release_files.write_release(draft.content()))


@admin_page("workflows.change_edit")
def upload(request: HttpRequest) -> HttpResponse:
    faults = []
    if request.method == "POST":
        file = request.FILES.get("file")
        try:
            content = release_files.read_release(file.read(MOST_BYTES + 1) if file else b"")
            loaded = gate.load_into_draft(content, author_of(request))
        except BadFile as bad:
            faults = bad.faults
        except draft.Conflict as conflict:
            faults = [sentences.conflict_words(conflict, content)]
        else:
            same = _("The file is the same as the live release.")
            messages.success(
                request, _("The file is in the draft. Nothing is live until you publish.") if loaded else same
            )
            return redirect("review:review")
    response = render_page(request, "review/upload.html", _("Upload a release"), faults=faults)
    response.status_code = 400 if faults else 200
    return response
