from django.dispatch import Signal

# Each is sent inside the transaction, so that a receiver's job rows commit with it.
ticket_opened = Signal()  # ticket, is_new
contact_changed = Signal()  # conversation, and the agent if it was not the shopper who changed it
mail_ended = Signal()  # mail: it was taken by the mail server, or has a `fault`
shopper_told = Signal()  # conversation, turn: a staff reply or a notice, which the shopper may not be there to read
