import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Product',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sku', models.CharField(max_length=200, unique=True, verbose_name='SKU')),
                ('family', models.CharField(db_index=True, max_length=500, verbose_name='product')),
                ('name', models.CharField(max_length=500, verbose_name='name')),
                ('stock', models.IntegerField(blank=True, null=True, verbose_name='stock')),
                ('named_at', models.DateTimeField(db_index=True)),
                ('document', models.TextField()),
            ],
            options={
                'verbose_name': 'product',
                'verbose_name_plural': 'products',
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('orders', 'Orders'), ('products', 'Products')], max_length=10, verbose_name='holds')),
                ('names', models.JSONField(verbose_name='files')),
                ('options', models.JSONField(default=dict)),
                ('state', models.CharField(choices=[('waiting', 'Not imported yet'), ('running', 'Importing'), ('done', 'Imported'), ('failed', 'Failed')], default='waiting', max_length=10, verbose_name='state')),
                ('percent', models.IntegerField(default=0)),
                ('report', models.JSONField(default=list)),
                ('unknown_statuses', models.JSONField(default=list)),
                ('by', models.CharField(max_length=200, verbose_name='by')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='uploaded')),
                ('updated_at', models.DateTimeField(auto_now=True)),
            ],
            options={
                'verbose_name': 'import',
                'verbose_name_plural': 'imports',
                'default_permissions': ['add', 'view'],
            },
        ),
        migrations.CreateModel(
            name='ColumnMapping',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='first used for')),
                ('kind', models.CharField(choices=[('orders', 'Orders'), ('products', 'Products')], max_length=10, verbose_name='holds')),
                ('signature', models.CharField(max_length=100)),
                ('choices', models.JSONField()),
                ('saved_at', models.DateTimeField(auto_now=True, verbose_name='saved')),
            ],
            options={
                'verbose_name': 'column mapping',
                'verbose_name_plural': 'column mappings',
                'default_permissions': ['view', 'delete'],
                'constraints': [models.UniqueConstraint(fields=('kind', 'signature'), name='one_mapping_per_header')],
            },
        ),
        migrations.CreateModel(
            name='Customer',
            fields=[
                ('key', models.CharField(max_length=520, primary_key=True, serialize=False)),
                ('shop_id', models.CharField(blank=True, max_length=500, verbose_name='customer id')),
                ('name', models.CharField(blank=True, max_length=500, verbose_name='name')),
                ('email', models.CharField(blank=True, max_length=500, verbose_name='email')),
                ('phone', models.CharField(blank=True, max_length=500, verbose_name='phone')),
                ('tags', models.JSONField(blank=True, default=list, verbose_name='tags')),
                ('email_key', models.CharField(blank=True, max_length=500)),
                ('phone_key', models.CharField(blank=True, max_length=20)),
                ('ordered_at', models.DateTimeField(blank=True, null=True, verbose_name='last order')),
            ],
            options={
                'verbose_name': 'customer',
                'verbose_name_plural': 'customers',
                'indexes': [models.Index(fields=['email_key'], name='orders_cust_email_k_da7ab8_idx'), models.Index(fields=['phone_key'], name='orders_cust_phone_k_7a3911_idx'), models.Index(fields=['ordered_at'], name='orders_cust_ordered_cbc45e_idx')],
            },
        ),
        migrations.CreateModel(
            name='Order',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.CharField(max_length=200, unique=True, verbose_name='number')),
                ('number_key', models.CharField(max_length=400)),
                ('customer_id', models.CharField(blank=True, max_length=500, verbose_name='customer id')),
                ('email_key', models.CharField(blank=True, max_length=500, verbose_name='email')),
                ('phone_key', models.CharField(blank=True, max_length=20)),
                ('status', models.CharField(choices=[('unpaid', 'Unpaid'), ('paid', 'Paid'), ('packing', 'Being packed'), ('on_hold', 'On hold'), ('partly_shipped', 'Partly shipped'), ('shipped', 'Shipped'), ('delivered', 'Delivered'), ('cancelled', 'Cancelled'), ('refunded', 'Refunded')], max_length=20, verbose_name='status')),
                ('source', models.CharField(choices=[('own', 'Own order'), ('copy', 'Copy'), ('remote', 'From the order service')], max_length=10, verbose_name='source')),
                ('placed_at', models.DateTimeField(verbose_name='placed')),
                ('as_of', models.DateTimeField(verbose_name='as of')),
                ('dated_at', models.DateTimeField(blank=True, null=True)),
                ('version', models.IntegerField(default=0)),
                ('has_requests', models.BooleanField(default=False)),
                ('document', models.TextField()),
            ],
            options={
                'verbose_name': 'order',
                'verbose_name_plural': 'orders',
                'indexes': [models.Index(fields=['number_key'], name='orders_orde_number__f93ec3_idx'), models.Index(fields=['customer_id', 'placed_at'], name='orders_orde_custome_820226_idx'), models.Index(fields=['email_key', 'placed_at'], name='orders_orde_email_k_092766_idx'), models.Index(fields=['phone_key'], name='orders_orde_phone_k_a45153_idx'), models.Index(fields=['placed_at'], name='orders_orde_placed__076a37_idx'), models.Index(fields=['as_of'], name='orders_orde_as_of_6e71e1_idx'), models.Index(fields=['status', 'placed_at'], name='orders_orde_status_883c98_idx')],
            },
        ),
        migrations.CreateModel(
            name='Request',
            fields=[
                ('id', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('cancel', 'Cancellation'), ('change_address', 'Address change'), ('change_order', 'Item change'), ('return', 'Return'), ('exchange', 'Exchange'), ('problem', 'Problem')], max_length=20, verbose_name='kind')),
                ('status', models.CharField(choices=[('pending', 'Waits for staff'), ('approved', 'Approved'), ('done', 'Done'), ('declined', 'Declined'), ('withdrawn', 'Withdrawn')], max_length=10, verbose_name='status')),
                ('conversation_id', models.CharField(blank=True, db_index=True, max_length=40)),
                ('created_at', models.DateTimeField(verbose_name='asked')),
                ('updated_at', models.DateTimeField(verbose_name='updated')),
                ('document', models.TextField()),
                ('order', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='requests', to='orders.order', verbose_name='order')),
            ],
            options={
                'verbose_name': 'request',
                'verbose_name_plural': 'requests',
            },
        ),
        migrations.CreateModel(
            name='LogEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='when')),
                ('action', models.CharField(max_length=20, verbose_name='action')),
                ('actor', models.CharField(max_length=600, verbose_name='by')),
                ('asked_by', models.CharField(blank=True, max_length=600, verbose_name='asked by')),
                ('shown', models.TextField(blank=True, verbose_name='what was shown')),
                ('rule', models.CharField(blank=True, max_length=500, verbose_name='rule')),
                ('release', models.IntegerField(blank=True, null=True, verbose_name='release')),
                ('note', models.TextField(blank=True, verbose_name='note')),
                ('before', models.TextField(verbose_name='order before')),
                ('after', models.TextField(verbose_name='order after')),
                ('request', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='log', to='orders.request', verbose_name='request')),
            ],
            options={
                'verbose_name': 'log entry',
                'verbose_name_plural': 'log of changes',
                'default_permissions': ['view'],
            },
        ),
        migrations.AddIndex(
            model_name='request',
            index=models.Index(fields=['status', 'created_at'], name='orders_requ_status_e69091_idx'),
        ),
    ]
