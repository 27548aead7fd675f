import assistant.conversations.models
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Allowance',
            fields=[
                ('key', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('used', models.IntegerField(default=0)),
                ('ends_at', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='ApiKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('channel', models.SlugField(default='api', max_length=60, verbose_name='channel')),
                ('scopes', models.JSONField(default=list, verbose_name='scopes')),
                ('customer_id', models.CharField(blank=True, help_text='Leave empty for a key that serves everyone.', max_length=500, verbose_name='only for customer')),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('hint', models.CharField(editable=False, max_length=12, verbose_name='starts with')),
                ('revoked', models.BooleanField(default=False, verbose_name='revoked')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name='created')),
            ],
            options={
                'verbose_name': 'API key',
                'verbose_name_plural': 'API keys',
            },
        ),
        migrations.CreateModel(
            name='Desk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('zone', models.CharField(default=django.utils.timezone.get_default_timezone_name, max_length=64, verbose_name='time zone')),
                ('shifts', models.JSONField(default=list)),
                ('holidays', models.JSONField(default=list)),
                ('mail_to', models.JSONField(default=list)),
                ('mail_language', models.CharField(default='en', max_length=10)),
            ],
            options={
                'verbose_name': 'opening hours',
                'verbose_name_plural': 'opening hours',
                'default_permissions': ['change', 'view'],
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.CharField(max_length=100, null=True, unique=True)),
                ('payload', models.JSONField(default=dict)),
                ('due_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('leased_until', models.DateTimeField(null=True)),
                ('attempts', models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Conversation',
            fields=[
                ('id', models.CharField(default=assistant.conversations.models.new_conversation_id, max_length=32, primary_key=True, serialize=False)),
                ('owner', models.CharField(max_length=600)),
                ('channel', models.CharField(max_length=60, verbose_name='channel')),
                ('in_widget', models.BooleanField(default=False)),
                ('customer_id', models.CharField(blank=True, max_length=500, verbose_name='customer id')),
                ('email', models.CharField(blank=True, max_length=500, verbose_name='email')),
                ('phone', models.CharField(blank=True, max_length=500, verbose_name='phone')),
                ('state_document', models.TextField(default='{}')),
                ('version', models.IntegerField(default=0)),
                ('last_id', models.IntegerField(default=0)),
                ('waiting', models.IntegerField(default=0)),
                ('intent', models.CharField(blank=True, max_length=60, verbose_name='last intent')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='started')),
                ('updated_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='last active')),
            ],
            options={
                'verbose_name': 'conversation',
                'verbose_name_plural': 'conversations',
                'indexes': [models.Index(fields=['owner', 'id'], name='assistant_c_owner_6a07c3_idx')],
            },
        ),
        migrations.CreateModel(
            name='StoredTurn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('shopper', 'Shopper'), ('staff', 'Staff'), ('notice', 'Assistant')], default='shopper', max_length=10)),
                ('author', models.CharField(blank=True, max_length=200)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('message_key', models.CharField(max_length=32, null=True, unique=True)),
                ('message_id', models.CharField(blank=True, max_length=200)),
                ('position', models.IntegerField(default=0)),
                ('text', models.TextField(blank=True)),
                ('replies', models.JSONField(default=list)),
                ('last_id', models.IntegerField()),
                ('unanswered', models.JSONField(blank=True, null=True)),
                ('state', models.CharField(blank=True, max_length=12)),
                ('asking_for', models.CharField(blank=True, max_length=12)),
                ('release', models.IntegerField(blank=True, null=True)),
                ('event', models.CharField(blank=True, max_length=12)),
                ('intent', models.CharField(blank=True, max_length=60)),
                ('tier', models.CharField(blank=True, max_length=12)),
                ('templates', models.CharField(blank=True, max_length=1000)),
                ('rules', models.CharField(blank=True, max_length=1000)),
                ('tokens', models.IntegerField(default=0)),
                ('trace', models.JSONField(default=dict)),
                ('conversation', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='assistant.conversation')),
            ],
            options={
                'verbose_name': 'turn',
                'verbose_name_plural': 'turns',
                'indexes': [models.Index(fields=['conversation', 'last_id'], name='assistant_s_convers_ea9793_idx'), models.Index(fields=['created_at'], name='assistant_s_created_9f22d0_idx'), models.Index(fields=['release', 'intent', 'tier'], name='assistant_s_release_69e207_idx'), models.Index(fields=['templates'], name='assistant_s_templat_f88ab5_idx'), models.Index(fields=['rules'], name='assistant_s_rules_063140_idx')],
            },
        ),
        migrations.CreateModel(
            name='Ticket',
            fields=[
                ('id', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('taken', 'With staff'), ('resolved', 'Resolved')], default='waiting', max_length=10, verbose_name='status')),
                ('reason', models.CharField(choices=[('asked', 'Asked for a person'), ('urgent', 'Used an urgent phrase'), ('cannot_do', 'Asked for something that only staff can do'), ('problem', 'Has a problem with an order'), ('refused', 'Was refused'), ('late', 'Order is late'), ('refund', 'Asks about a refund'), ('product', 'Asks about a product'), ('faq', 'Question without an answer'), ('unverified', 'Could not prove the order'), ('not_understood', 'Was not understood'), ('stuck', 'Got stuck'), ('error', 'Something went wrong'), ('switched_off', 'The flow is switched off'), ('assistant_off', 'The assistant is off'), ('joined', 'Staff stepped in')], max_length=20, verbose_name='reason')),
                ('urgent', models.BooleanField(default=False, verbose_name='urgent')),
                ('asked', models.TextField(blank=True, verbose_name='what was asked')),
                ('order', models.CharField(blank=True, max_length=200, verbose_name='order')),
                ('contact', models.CharField(blank=True, max_length=500, verbose_name='contact')),
                ('shopper_waits', models.BooleanField(default=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='opened')),
                ('assignee', models.CharField(blank=True, max_length=40)),
                ('assignee_name', models.CharField(blank=True, max_length=200, verbose_name='assignee')),
                ('answered_id', models.IntegerField(default=0)),
                ('staff_mailed', models.BooleanField(default=False)),
                ('first_reply_at', models.DateTimeField(blank=True, null=True, verbose_name='first reply')),
                ('resolved_at', models.DateTimeField(blank=True, null=True, verbose_name='resolved')),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tickets', to='assistant.conversation')),
            ],
            options={
                'verbose_name': 'ticket',
                'verbose_name_plural': 'tickets',
                'indexes': [models.Index(fields=['status', 'created_at'], name='assistant_t_status_87246c_idx'), models.Index(fields=['created_at'], name='assistant_t_created_45c7d5_idx')],
            },
        ),
    ]
