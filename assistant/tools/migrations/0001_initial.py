from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('customer_id', models.CharField(blank=True, max_length=500)),
                ('email', models.CharField(blank=True, max_length=500)),
                ('order', models.CharField(max_length=200)),
                ('change_document', models.TextField()),
                ('arguments_digest', models.CharField(max_length=64)),
                ('fingerprint', models.CharField(max_length=64)),
                ('answer', models.JSONField()),
                ('asked_by', models.CharField(max_length=200)),
                ('channel', models.CharField(max_length=60)),
                ('expires_at', models.DateTimeField(db_index=True)),
            ],
            options={
                'default_permissions': [],
            },
        ),
    ]
