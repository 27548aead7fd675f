import io
import random

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from assistant.channels.widget import photos
from assistant.channels.widget.models import Photo
from tests.support.shop import order
from tests.support.staff import sign_in


def picture(kind="JPEG", size=(40, 30), colour="red", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(browser, file):
    return browser.post(f"photos/{browser.id}", file, "image/jpeg")


@pytest.fixture
def with_staff(guest):
    return guest().say("talk to a person")


def test_a_photo_is_turned_upright_made_smaller_and_stripped(with_staff):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "private"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    file = picture(size=(4000, 3000), exif=exif, comment="private", xmp=b"private") + b"private"
    stored = with_staff.get(f"photos/{with_staff.id}/{upload(with_staff, file).json()['id']}").content
    image = Image.open(io.BytesIO(stored))
    assert (image.format, image.size, dict(image.getexif())) == ("JPEG", (1200, 1600), {})
    assert b"private" not in stored


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")])
def test_other_kinds_become_jpeg(with_staff, kind, mode):
    assert upload(with_staff, picture(kind, mode=mode)).status_code == 200
    assert Image.open(io.BytesIO(Photo.objects.get().data)).format == "JPEG"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("size", "kept"), [((3000, 1), (1600, 1)), ((1, 3000), (1, 1600)), ((16_000, 2), (1600, 1)), ((1, 1), (1, 1))]
)
def test_a_thin_image_keeps_a_row_of_pixels(with_staff, kind, size, kept):
    answer = upload(with_staff, picture(kind, size)).json()
    assert (answer["width"], answer["height"]) == kept


@pytest.mark.parametrize(
    ("kind", "size", "mode", "options"),
    [
        ("JPEG", (8000, 8000), "RGB", {}),
        ("JPEG", (64_000, 1000), "RGB", {}),
        ("JPEG", (5000, 5000), "CMYK", {"progressive": True}),
        ("PNG", (5000, 4000), "RGBA", {}),
        ("WEBP", (5000, 4000), "RGBA", {"method": 0}),
    ],
)
def test_the_largest_of_each_kind_is_taken(with_staff, kind, size, mode, options):
    file = picture(kind, size, (200, 0, 0, 128)[: len(mode)], mode, **options)
    assert upload(with_staff, file).json()["width"] == 1600


def test_a_progressive_jpeg_has_a_lower_limit(with_staff):
    file = picture(size=(8000, 8000), colour=0, mode="L", progressive=True)
    assert upload(with_staff, file).json()["error"]["code"] == "too_large"


def test_a_jpeg_that_repeats_a_scan_without_end_is_given_up(with_staff):
    file = picture(size=(5000, 5000), colour=0, mode="L", progressive=True)
    last_scan = file[file.rindex(b"\xff\xda") : -2]
    endless = file[:-2] + last_scan * 50_000 + file[-2:]
    assert upload(with_staff, endless).json()["error"]["code"] == "too_large"


def test_sixteen_bits_of_grey_stay_grey(with_staff):
    upload(with_staff, picture("PNG", (2000, 100), 128 * 256, "I;16"))
    assert Image.open(io.BytesIO(Photo.objects.get().data)).getpixel((0, 0)) == (128, 128, 128)


def test_a_photo_may_be_larger_than_a_form(with_staff):
    file = io.BytesIO()
    Image.frombytes("RGB", (1100, 1100), random.Random(1).randbytes(3 * 1100**2)).save(file, "PNG", compress_level=0)
    assert upload(with_staff, file.getvalue()).status_code == 200


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_an_image"),
        (picture("TIFF"), "not_an_image"),
        (picture(size=(400, 400))[:900], "not_an_image"),
        (picture("PNG", (5000, 5000), 0, "1"), "too_large"),
        (picture("PNG", (1, 100_000), 0, "1"), "too_large"),
    ],
    ids=["svg", "tiff", "cut short", "too many pixels", "too long a side"],
)
def test_anything_else_is_refused(with_staff, file, code):
    assert upload(with_staff, file).json()["error"]["code"] == code
    assert not Photo.objects.exists()


@settings(max_examples=50)
@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 200), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_never_a_server_error(with_staff, kind, at, damage):
    Photo.objects.all().delete()
    file = picture(kind)
    assert upload(with_staff, file[:at] + damage + file[at + len(damage) :]).status_code in (200, 400, 413)


def test_photos_are_counted_and_a_repeat_is_kept_once(with_staff):
    files = [picture(size=(10 + number, 10)) for number in range(photos.MOST_PHOTOS + 1)]
    statuses = [upload(with_staff, file).status_code for file in [files[0], *files]]
    assert statuses == [200] * (photos.MOST_PHOTOS + 1) + [409]
    assert len(with_staff.chat["photos"]) == photos.MOST_PHOTOS
    assert not with_staff.chat["may_attach"]


def test_photos_belong_to_a_problem_until_its_request_is_closed(shopper, stock_shop, api):
    stock_shop(order("#1002", "delivered"))
    browser = shopper("mia").say("hello")
    assert upload(browser, picture()).json()["error"]["code"] == "no_photo_wanted"
    assert browser.say("order #1002 arrived damaged").chat["may_attach"]
    assert browser.say("yes").chat["may_attach"]
    api.call(f"requests/{api.call('orders/%231002')['requests'][0]['id']}/decline", {"note": ""})
    assert not browser.chat["may_attach"]


def test_only_its_shopper_and_staff_see_a_photo(with_staff, guest, client):
    photo_id, other = upload(with_staff, picture()).json()["id"], guest().say("hello")
    for conversation_id in (with_staff.id, other.id):
        assert other.get(f"photos/{conversation_id}/{photo_id}").status_code == 404
    address = reverse("widget:photo", args=[photo_id])
    assert client.get(address).status_code == 302
    agent = sign_in(client, "agent")
    assert client.get(address).status_code == 403
    agent.user_permissions.add(Permission.objects.get(codename="view_ticket"))
    assert client.get(address)["Content-Type"] == "image/jpeg"
