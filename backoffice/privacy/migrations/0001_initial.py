import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Retention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('days', models.PositiveSmallIntegerField(default=365, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(3650)], verbose_name='days to keep a conversation')),
            ],
            options={
                'verbose_name': 'retention period',
                'permissions': [('export_person', "Can export a customer's data"), ('erase_person', 'Can erase a customer')],
                'default_permissions': ['change'],
            },
        ),
    ]
