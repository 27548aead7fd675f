import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Classifier',
            fields=[
                ('fingerprint', models.CharField(max_length=128, primary_key=True, serialize=False)),
                ('arrays', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Edit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('section', models.CharField(max_length=20)),
                ('key', models.CharField(max_length=100)),
                ('document', models.TextField(blank=True)),
                ('author', models.CharField(max_length=200, verbose_name='author')),
                ('saved_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='saved')),
            ],
            options={
                'verbose_name': 'draft',
                'verbose_name_plural': 'draft',
                'permissions': [('publish', 'Can publish and roll back'), ('override', 'Can publish past a failing scenario')],
                'default_permissions': ['view', 'change'],
                'constraints': [models.UniqueConstraint(fields=('section', 'key'), name='one_edit_for_a_part')],
            },
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('document', models.TextField()),
                ('author', models.CharField(max_length=200, verbose_name='author')),
                ('note', models.TextField(blank=True, verbose_name='note')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='published')),
                ('classifier', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='workflows.classifier')),
            ],
            options={
                'verbose_name': 'release',
                'verbose_name_plural': 'releases',
                'default_permissions': ['view'],
            },
        ),
        migrations.CreateModel(
            name='Live',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mode', models.CharField(choices=[('full', 'Full: answers and changes, as the rules allow'), ('staff_approve', 'Staff approve every change'), ('answers_only', 'Answers only: changes go to staff'), ('off', 'Off: every message goes to staff')], default='full', max_length=20, verbose_name='mode')),
                ('flows_off', models.JSONField(blank=True, default=list, verbose_name='flows switched off')),
                ('widget_share', models.PositiveSmallIntegerField(default=100, verbose_name='share of visitors who see the widget (%)')),
                ('notice_en', models.CharField(blank=True, max_length=500, verbose_name='notice in English')),
                ('notice_zh', models.CharField(blank=True, max_length=500, verbose_name='notice in Chinese')),
                ('notice_until', models.DateField(blank=True, null=True, verbose_name='last day of the notice')),
                ('policy_reviewed_at', models.DateTimeField(blank=True, null=True)),
                ('policy_awaits_publishing', models.BooleanField(default=False)),
                ('release', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='workflows.release')),
            ],
            options={
                'verbose_name': 'brake',
                'verbose_name_plural': 'brake',
                'default_permissions': ['view', 'change'],
            },
        ),
    ]
