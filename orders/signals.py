from django.dispatch import Signal

# Sent inside the transaction, so that a receiver's job rows commit with the change.
# Arguments: order (afterwards), request, action, conversation_id.
request_changed = Signal()

# Sent before orders or products are stored. A receiver raises `Refused` to keep them out.
about_to_store = Signal()
