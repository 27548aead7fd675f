from django.dispatch import Signal

# Each is sent inside the transaction, so that a receiver's job rows commit with it.
ticket_opened = Signal()  # ticket, is_new
shopper_told = Signal()  # conversation, turn: a staff reply or a notice, which the shopper may not be there to read
