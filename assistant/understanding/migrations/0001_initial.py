from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='TokenDay',
            fields=[
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('tokens', models.BigIntegerField(default=0)),
            ],
        ),
    ]
