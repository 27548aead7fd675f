"""What code reads out of a message: numbers, contacts, items, options, addresses. No model is asked here."""
