from orders.management.import_command import ImportCommand


class Command(ImportCommand):
    help = "Insert or update products. The format is told from each file, and one fault anywhere imports nothing."
    kind = "products"
