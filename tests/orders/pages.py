"""Using the shop's admin pages."""

from django.core.files.uploadedfile import SimpleUploadedFile


def page(client, path, **query):
    answer = client.get(path if path.startswith("/") else f"/admin/orders/{path}", query)
    assert answer.status_code == 200
    return answer.text


def upload(client, content, kind="orders", name="export.csv"):
    file = SimpleUploadedFile(name, content)
    return client.post("/admin/orders/upload/add/", {"kind": kind, "chosen": [file]}).url


def filled(client, address, **by_label):
    """The review form as a browser would send it, with some of its fields changed."""
    form = client.get(address).context["form"]
    return {field.name: by_label.get(str(field.label), field.value() or "") for field in form}


def import_by_upload(client, content, **by_label):
    address = upload(client, content)
    return client.post(address, filled(client, address, **by_label) | {"import": ""}, follow=True)
