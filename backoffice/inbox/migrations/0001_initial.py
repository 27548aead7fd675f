import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('assistant', '0001_initial'),
        ('orders', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Handling',
            fields=[
                ('request', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='handling', serialize=False, to='orders.request')),
                ('mail_due', models.BooleanField(db_index=True, default=False)),
                ('overtaken', models.BooleanField(db_index=True, default=False)),
                ('goods_received_at', models.DateTimeField(blank=True, null=True)),
                ('goods_received_by', models.CharField(blank=True, max_length=200)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='SavedReply',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=100, unique=True, verbose_name='title')),
                ('text_en', models.TextField(blank=True, max_length=10000, verbose_name='in English')),
                ('text_zh', models.TextField(blank=True, max_length=10000, verbose_name='in Chinese')),
            ],
            options={
                'verbose_name': 'saved reply',
                'verbose_name_plural': 'saved replies',
                'ordering': ['title'],
            },
        ),
        migrations.CreateModel(
            name='CallBack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('phone', models.CharField(max_length=500)),
                ('staff_mailed', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='call_back', to='assistant.conversation')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('after_id', models.IntegerField()),
                ('event', models.CharField(choices=[('note', 'Private note'), ('taken', 'Took over'), ('released', 'Put it back in the queue'), ('handed_back', 'Handed back to the assistant'), ('resolved', 'Resolved'), ('called', 'Called the shopper back'), ('mailed', 'The unread reply was mailed'), ('call_back', 'The reply is unread, and the shopper has only a phone'), ('unreachable', 'The reply is unread, and cannot be mailed')], default='note', max_length=20)),
                ('author', models.CharField(blank=True, max_length=200)),
                ('text', models.TextField(blank=True)),
                ('message_key', models.CharField(blank=True, max_length=32)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='assistant.conversation')),
            ],
            options={
                'verbose_name': 'note',
                'verbose_name_plural': 'notes',
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verdict', models.CharField(choices=[('right', 'Right'), ('wrong', 'Wrong'), ('off_topic', 'Off topic')], max_length=10, verbose_name='verdict')),
                ('author', models.CharField(blank=True, max_length=200, verbose_name='by')),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='when')),
                ('turn', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='review', to='assistant.storedturn')),
            ],
            options={
                'verbose_name': 'review',
                'verbose_name_plural': 'reviews',
                'default_permissions': ['add', 'view'],
            },
        ),
    ]
