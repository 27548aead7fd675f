import assistant.webhooks.models
import common.outside.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='OrderService',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('protocol', models.CharField(choices=[('http', 'HTTP'), ('mcp', 'MCP')], default='http', max_length=10, verbose_name='protocol')),
                ('url', models.CharField(max_length=500, validators=[common.outside.validators.validate_address], verbose_name='address')),
                ('enabled', models.BooleanField(default=False, verbose_name='in use')),
                ('operations', models.JSONField(default=dict)),
                ('tools', models.JSONField(default=list)),
            ],
            options={
                'verbose_name': 'order service',
                'default_permissions': ['change'],
            },
        ),
        migrations.CreateModel(
            name='Parcel',
            fields=[
                ('key', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('event', models.JSONField(null=True)),
                ('ask_after', models.DateTimeField(db_index=True)),
                ('fault', models.CharField(blank=True, max_length=300)),
            ],
            options={
                'default_permissions': ['view'],
            },
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=500, validators=[common.outside.validators.validate_address], verbose_name='address')),
                ('topics', models.JSONField(default=list, verbose_name='send')),
                ('enabled', models.BooleanField(default=True, verbose_name='in use')),
            ],
            options={
                'verbose_name': 'outgoing webhook',
                'verbose_name_plural': 'outgoing webhooks',
            },
        ),
        migrations.CreateModel(
            name='Delivery',
            fields=[
                ('id', models.CharField(default=assistant.webhooks.models.new_delivery_id, max_length=32, primary_key=True, serialize=False)),
                ('event', models.CharField(max_length=40, verbose_name='event')),
                ('conversation_id', models.CharField(blank=True, db_index=True, max_length=40)),
                ('body', models.TextField(verbose_name='body')),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('delivered', 'Delivered'), ('failed', 'Failed')], default='waiting', max_length=10, verbose_name='status')),
                ('tries', models.JSONField(default=list, verbose_name='tries')),
                ('next_try_at', models.DateTimeField(null=True, verbose_name='next try')),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='created')),
                ('webhook', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='connect.webhook', verbose_name='receiver')),
            ],
            options={
                'verbose_name': 'webhook delivery',
                'verbose_name_plural': 'webhook deliveries',
                'default_permissions': ['view', 'delete'],
            },
        ),
    ]
