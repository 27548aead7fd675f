"""Files as people save them give the same orders as clean ones, or a message that names the cause."""

import re
import zipfile
from datetime import UTC, datetime
from decimal import Decimal

import openpyxl
import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from orders import models, queries
from orders.sources.files import cells, input_file
from orders.sources.files.dates import moment
from orders.sources.files.faults import BadValue
from tests.orders.shop import SAMPLES, as_csv, jsonl, order, rows_of, run

pytestmark = pytest.mark.django_db
ROWS = rows_of("shopify_orders.csv")
quick = settings(max_examples=150, derandomize=True, deadline=None)


def everything():
    return [row.data.model_dump(exclude={"as_of"}) for row in models.Order.objects.order_by("number")]


def respelt(pattern, replacement):
    return [[re.sub(pattern, replacement, cell) for cell in row] for row in ROWS]


def table(tmp_path, text, *words, command="import_orders"):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    return run(command, tmp_path / "t.csv", *words)


SAVED = {
    "byte-order mark": as_csv(ROWS).encode("utf-8-sig"),
    "UTF-16 with tabs": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "Windows-1252": as_csv(ROWS).encode("cp1252"),
    "untidy UTF-8": as_csv(respelt("Ring", "\x1b[31mRing\x1b[0m")).encode(),
    "decimal commas": as_csv(respelt(r"^(\d+)\.(\d\d)$", r"\1,\2"), delimiter=";").encode(),
    "thousands and symbols": as_csv(respelt(r"^1(2\d\d\.\d\d)$", r"€1,\1")).encode(),
    "a title and empty rows": as_csv([['Orders, "all"'], [], ROWS[0], [""] * 30, *ROWS[1:], [" "]]).encode(),
    "capitals": as_csv([[name.upper() + " " for name in ROWS[0]], *respelt("^paid$", "PAID")[1:]]).encode(),
    "columns reversed": as_csv(row[::-1] for row in ROWS).encode(),
    "an order's rows apart": as_csv([ROWS[0], ROWS[1], ROWS[3], ROWS[4], ROWS[2]]).encode(),
    "two exports pasted together": as_csv([*ROWS[:3], ROWS[0], *ROWS[3:]]).encode(),
    "day first": as_csv(respelt(r"^2026-11-(\d\d)", r"\1/11/2026")).encode(),
    "month first, shown late": as_csv(
        [(rows := respelt(r"^2026-11-(\d\d)", r"11/\1/26"))[0], *rows[3:], *rows[1:3]]
    ).encode(),
    "month names": as_csv(respelt(r"^2026-11-(\d\d)", r"\1 Nov 2026")).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_another_way_of_saving_gives_the_same_orders(way, tmp_path):
    run("import_orders", SAMPLES / "shopify_orders.csv")
    clean = everything()
    models.Order.objects.all().delete()
    (tmp_path / "saved.csv").write_bytes(SAVED[way])
    run("import_orders", tmp_path / "saved.csv")
    assert everything() == clean


HEADER = "number,status,placed_at,total\nA1,paid,2026-01-05,10\n"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("A2,paid,03/04/2026,10", "row 3, column “placed_at”: “03/04/2026” may have the day or the month first"),
        ("A2,paid,2026-02-30,10", "row 3, column “placed_at”: “2026-02-30” is not a date"),
        ("1.23E+18,paid,,10", "row 3, column “number”: A spreadsheet has turned this into the number"),
        ("2950000000000000000,paid,,10", "row 3, column “number”: A spreadsheet has turned"),
        ("A2,lost,,10", "row 3, column “status”: “lost” is not a known status"),
        ('A2,paid,,"1,234"', "row 3, column “total”: “1,234” may have decimals or thousands"),
        ("A2,paid,,NaN", "row 3, column “total”: “NaN” is not a number"),
        ("A2,paid,,-4", "“-4” cannot be an amount"),
        ("A2,paid,,#REF!", "is a spreadsheet's error"),
        ("A2,paid,,1,50", "row 3: The row has more cells than the header"),
        ('A2,"paid,,10', "row 3: A quotation mark is not closed"),
        ("A2,pai", "row 3: The last row is cut short"),
        ("A\ufffd,paid,,10", "row 3, column “number”: Some characters are not in the file's encoding"),
        (",,,20", "row 3: The order number is missing"),
        ("A2,,,10", "row 3: status: Field required"),
        ("A1,shipped,,10", "Row 3 has the same order number, but another status"),
    ],
)
def test_a_fault_is_named_and_nothing_is_imported(row, message, tmp_path):
    with pytest.raises(CommandError, match=re.escape(message)):
        table(tmp_path, HEADER + row)
    assert everything() == []


def test_a_doubt_is_settled_by_an_option_or_by_the_rest_of_the_file(tmp_path):
    table(tmp_path, HEADER + 'A2,paid,03/04/2026,"1,234"\nA3,paid,,"2,50"', "--date-order", "mdy")
    assert (queries.order("A2").placed_at.month, queries.order("A2").total) == (3, Decimal("1.234"))


def test_a_wrong_encoding_is_named_by_row(tmp_path):
    (tmp_path / "t.csv").write_bytes("number,status,shopper_note\nA1,paid,\nA2,paid,请尽快发货\n".encode("gbk"))
    with pytest.raises(CommandError, match="row 3, column “shopper_note”: Some characters"):
        run("import_orders", tmp_path / "t.csv", "--encoding", "utf-8")


def workbook(path, *rows):
    book = openpyxl.Workbook()
    book.active.append(["About this export"])
    sheet = book.create_sheet("Orders")
    for row in [["number", "status", "placed_at", "total"], *rows]:
        sheet.append(row)
    sheet["A2"].number_format = "000000"
    book.save(path)
    return path


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    placed = datetime.fromisoformat("2026-03-04 09:30")
    run("import_orders", workbook(tmp_path / "b.xlsx", [123, "paid", placed, 0.1 + 0.2], [7, "paid", None, 1.234]))
    assert (queries.order("000123").placed_at, queries.order("000123").total) == (
        placed.replace(tzinfo=UTC),
        Decimal("0.3"),
    )
    assert queries.order("7").total == Decimal("1.234")


def test_a_workbook_with_shared_strings_as_excel_writes_them(tmp_path):
    strings, main = [], "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

    def shared(cell):
        strings.append(f"<si><t>{cell[1]}</t></si>")
        return f't="s"><v>{len(strings) - 1}</v>'

    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    inline = workbook(tmp_path / "inline.xlsx", ["订单_x000D_7", "paid", None, 5])
    with zipfile.ZipFile(inline) as source, zipfile.ZipFile(tmp_path / "shared.xlsx", "w") as book:
        for part in source.namelist():
            xml = source.read(part).decode().replace("</Types>", listed)
            book.writestr(part, re.sub('t="inlineStr"><is><t>(.*?)</t></is>', shared, xml))
        book.writestr("xl/sharedStrings.xml", f'<sst xmlns="{main}">{"".join(strings)}</sst>')
    run("import_orders", tmp_path / "shared.xlsx")
    assert "<si><t>paid</t></si>" in strings
    assert queries.order("订单7").total == 5


def test_ids_that_a_spreadsheet_gave_decimals_lose_them(tmp_path):
    table(tmp_path, "number,status,customer.id,item.sku\n7.0,paid,8.0,2.0")
    assert (queries.order("7").customer.id, queries.order("7").items[0].sku) == ("8", "2.0")


def test_a_long_number_in_a_workbook_has_lost_digits(tmp_path):
    with pytest.raises(CommandError, match=r"\(Orders\), row 2, column “number”: A spreadsheet has turned"):
        run("import_orders", workbook(tmp_path / "b.xlsx", [2950000000000000731, "paid"]))


def test_files_past_the_limits_are_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(input_file.LARGEST_FILE + 1)
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/worksheets/sheet1.xml", " " * 3 * input_file.MB)
    (tmp_path / "line.jsonl").write_text("{" + " " * input_file.LONGEST_LINE)
    monkeypatch.setattr(input_file, "LARGEST_UNPACKED", 2 * input_file.MB)
    for name, limit in {"huge.csv": 500, "bomb.xlsx": 2, "line.jsonl": 2}.items():
        with pytest.raises(CommandError, match=f"than the limit of {limit} MB"):
            run("import_orders", tmp_path / name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04 torn", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (bytes(range(256)), "not text"),
        (b'[{"number": "1"}]', "Each line must be one JSON object"),
    ],
)
def test_what_is_no_table_is_refused(content, message, tmp_path):
    (tmp_path / "file.json").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        run("import_orders", tmp_path / "file.json")


def test_native_files_take_the_zone_of_the_option_or_of_the_shop(tmp_path, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    run("import_orders", jsonl(tmp_path / "a", order(number=1042, placed_at="2026-01-05T08:00:00")), "--own")
    run("import_orders", jsonl(tmp_path / "b", order(placed_at="2026-01-05 08:00")), "--timezone", "America/Lima")
    assert (queries.order("1042").placed_at, queries.order("1042").source) == (datetime(2026, 1, 5, tzinfo=UTC), "own")
    assert (queries.order("#1").placed_at, queries.order("#1").source) == (datetime(2026, 1, 5, 13, tzinfo=UTC), "copy")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"items": [{"name": "Cap", "price": "cheap"}]}, "line 301: items.0.price: "),
        ({"number": 1.23e18}, "line 301: number: "),
        ({"placed_at": 1767600000}, "line 301: placed_at: "),
        ({"number": "N7", "status": "shipped"}, "line 301: The same number or SKU has other values at o.jsonl, line 8"),
    ],
)
def test_a_fault_on_the_last_native_line_imports_nothing(fault, message, tmp_path):
    file = jsonl(tmp_path / "o.jsonl", *(order(number=f"N{at}") for at in range(300)), order(**fault))
    with pytest.raises(CommandError, match=message):
        run("import_orders", file)
    assert everything() == []


def test_a_dry_run_stores_nothing():
    assert "No faults in 3 orders" in run("import_orders", SAMPLES / "shopify_orders.csv", "--dry-run")
    assert everything() == []


def test_the_time_of_the_export_lets_a_file_take_a_status_back(tmp_path):
    table(tmp_path, "number,status\nA1,cancelled")
    assert "what is stored is newer: 1" in table(tmp_path, "number,status\nA1,paid")
    table(tmp_path, "number,status\nA1,paid", "--as-of", datetime.now(UTC).isoformat())
    assert queries.order("A1").status == "paid"


def test_a_mapping_is_remembered_for_the_next_file(tmp_path):
    first = "Ref;Stage;Thing;Size;Day\nR1;Posted;Cap;L;03/04/2026\nR1;Posted;Scarf;;03/04/2026"
    with pytest.raises(CommandError, match="fit no known layout: Ref, Stage, Thing, Size, Day"):
        table(tmp_path, first)
    columns = ["Ref=number", "Stage=status", "Thing=item.name", "Size=item.option", "Day=placed_at"]
    more = ["--status", "Posted=shipped", "--currency", "gbp", "--date-order", "dmy"]
    table(tmp_path, first, *(f"--map={column}" for column in columns), *more)
    assert [(item.name, item.options) for item in queries.order("R1").items] == [("Cap", {"Size": "L"}), ("Scarf", {})]
    table(tmp_path, "DAY,size,Thing,Stage,Ref,New column\n05/06/2026,S,Cap,posted,R2,x")
    second = queries.order("R2")
    assert (second.status, second.currency, second.placed_at.month) == ("shipped", "GBP", 6)


def test_a_table_of_stock_alone_updates_known_products(tmp_path):
    run("import_products", SAMPLES / "shopify_products.csv")
    table(tmp_path, "SKU,Stock\nDESK-N,7", command="import_products")
    desk = queries.products(["DESK-N"])["DESK-N"]
    assert (desk.name, desk.price, desk.stock) == ("Oak Desk", 990, 7)
    with pytest.raises(CommandError, match="row 2: This file has no names"):
        table(tmp_path, "SKU,Stock\nSOFA,7", command="import_products")


def test_namesakes_without_a_sku_stay_apart(tmp_path):
    for _ in range(2):
        table(tmp_path, "sku,product,name,price\n,old,Poster,5\n,new,Poster,8", command="import_products")
    assert [row.data.price for row in models.Product.objects.order_by("id")] == [5, 8]


@quick
@given(
    st.decimals(0, 10**9, places=2),
    st.sampled_from([",.", ".,", " ,", "'.", "\u00a0,"]),
    st.sampled_from(["{}", "${}", "{} EUR", "{}元"]),
)
def test_an_amount_reads_back_however_it_is_grouped(amount, marks, unit):
    written = unit.format(f"{amount:,f}".translate(str.maketrans(",.", marks)))
    assert cells.amount(cells.bare(written), cells.Spelling()) == amount


@quick
@given(
    st.datetimes(datetime.fromisoformat("2001-01-01"), datetime.fromisoformat("2060-01-01")),
    st.sampled_from(["%Y/%m/%d %H:%M", "%Y年%m月%d日 %H:%M", "%d.%m.%Y %H:%M", "%b %d, %Y %I:%M %p", "%d-%B-%Y %H:%M"]),
)
def test_a_date_reads_back_however_it_is_spelt(when, pattern):
    read = moment(when.strftime(pattern), cells.Spelling(date_order="dmy"))
    assert datetime.fromisoformat(read) == when.replace(second=0, microsecond=0)


@quick
@given(st.text("0123456789.,-+eE/: '$年²٣T", min_size=1, max_size=24))
def test_a_cell_is_read_or_refused_but_never_crashes(cell):
    for read, kind in [(cells.amount, Decimal), (cells.deduction, Decimal), (cells.count, int), (moment, str)]:
        try:
            assert isinstance(read(cell, cells.Spelling()), kind)
        except BadValue as fault:
            assert str(fault)
