from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('widget', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='readmark',
            name='rewrites',
            field=models.IntegerField(default=0),
        ),
    ]
