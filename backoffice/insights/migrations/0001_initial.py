import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('assistant', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Progress',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('counted_id', models.BigIntegerField(default=0)),
                ('seen_id', models.BigIntegerField(default=0)),
                ('seen_at', models.DateTimeField(null=True)),
                ('finished_at', models.DateTimeField(null=True)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Recount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('conversation_id', models.CharField(db_index=True, max_length=32)),
                ('at', models.DateTimeField(db_index=True)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Setup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token_price', models.DecimalField(decimal_places=4, max_digits=10, null=True, verbose_name='price of a million tokens')),
                ('currency', models.CharField(default='USD', max_length=3, verbose_name='currency')),
                ('mail_tested_at', models.DateTimeField(null=True)),
                ('tried_at', models.DateTimeField(null=True)),
            ],
            options={
                'verbose_name': 'set-up',
                'default_permissions': ['change'],
            },
        ),
        migrations.CreateModel(
            name='Total',
            fields=[
                ('pk', models.CompositePrimaryKey('day', 'release', 'figure', blank=True, editable=False, primary_key=True, serialize=False)),
                ('day', models.DateField()),
                ('release', models.IntegerField()),
                ('figure', models.CharField(max_length=120)),
                ('value', models.BigIntegerField()),
            ],
            options={
                'verbose_name': 'figure',
                'default_permissions': ['view'],
            },
        ),
        migrations.CreateModel(
            name='Share',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(db_index=True)),
                ('release', models.IntegerField()),
                ('figures', models.TextField()),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='assistant.conversation')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Summary',
            fields=[
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='summary', serialize=False, to='assistant.conversation')),
                ('version', models.IntegerField()),
                ('outcome', models.CharField(max_length=12)),
                ('started_at', models.DateTimeField()),
                ('shopper', models.CharField(blank=True, max_length=600)),
                ('order', models.CharField(blank=True, max_length=200)),
                ('intents', models.TextField(blank=True)),
            ],
            options={
                'default_permissions': (),
                'indexes': [models.Index(fields=['shopper', 'started_at'], name='insights_su_shopper_33bf46_idx'), models.Index(fields=['order', 'started_at'], name='insights_su_order_ec3f15_idx')],
            },
        ),
    ]
