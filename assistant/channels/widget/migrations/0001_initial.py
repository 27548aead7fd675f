import assistant.channels.widget.models
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('assistant', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='rating', serialize=False, to='assistant.conversation')),
                ('score', models.PositiveSmallIntegerField(verbose_name='rating')),
                ('comment', models.TextField(blank=True, verbose_name='comment')),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='rated')),
            ],
            options={
                'verbose_name': 'rating',
                'verbose_name_plural': 'ratings',
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='ReadMark',
            fields=[
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='read_mark', serialize=False, to='assistant.conversation')),
                ('last_id', models.IntegerField(default=0)),
                ('closed_id', models.IntegerField(default=0)),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='Widget',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Only staff see it.', max_length=100, verbose_name='name')),
                ('channel', models.SlugField(default='web', help_text='Rules and charts tell conversations apart by it.', max_length=60, verbose_name='channel')),
                ('allowed_origins', models.TextField(help_text='One address a line, such as https://example.com. With and without www are two sites.', verbose_name='sites that may show it')),
                ('title', models.CharField(blank=True, help_text="At the top of the chat. If empty, the shop's name.", max_length=60, verbose_name='title')),
                ('colour', models.CharField(default='#2f5bd7', max_length=7, validators=[django.core.validators.RegexValidator('^#[0-9a-fA-F]{6}\\Z')], verbose_name='colour')),
                ('key', models.CharField(default=assistant.channels.widget.models.new_key, editable=False, max_length=32, unique=True)),
                ('secret', models.CharField(default=assistant.channels.widget.models.new_secret, editable=False, max_length=64, verbose_name='signing secret')),
            ],
            options={
                'verbose_name': 'chat widget',
                'verbose_name_plural': 'chat widgets',
            },
        ),
        migrations.CreateModel(
            name='Photo',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('after', models.IntegerField()),
                ('digest', models.CharField(max_length=64)),
                ('width', models.IntegerField()),
                ('height', models.IntegerField()),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='sent')),
                ('data', models.BinaryField()),
                ('conversation', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='photos', to='assistant.conversation')),
            ],
            options={
                'verbose_name': 'photo',
                'verbose_name_plural': 'photos',
                'default_permissions': [],
                'constraints': [models.UniqueConstraint(fields=('conversation', 'digest'), name='one_copy_of_a_photo')],
            },
        ),
    ]
