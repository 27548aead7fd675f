from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('orders', '0002_hidden_note'),
    ]

    operations = [
        migrations.CreateModel(
            name='ErasedName',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('erased_at', models.DateTimeField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='ErasureSalt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('salt', models.CharField(max_length=64)),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]
