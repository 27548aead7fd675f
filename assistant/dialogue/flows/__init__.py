"""One file for each thing that a shopper can ask. A flow runs from its top on every turn, until it pauses or ends."""
