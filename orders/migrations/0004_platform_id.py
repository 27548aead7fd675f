from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("orders", "0003_erased_names")]

    operations = [
        migrations.AddField(model_name="order", name="platform_id", field=models.TextField(blank=True)),
    ]
