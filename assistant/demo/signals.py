from django.dispatch import Signal

sample_loaded = Signal()  # once for a data folder, inside the transaction that loads the sample shop
