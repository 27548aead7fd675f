from django.dispatch import Signal

erasing = Signal()  # person: for the apps above this one that store something of them
