"""One file for each thing that a shopper can ask, which declares its `FLOW`. Nothing else belongs here.

A flow runs from its top on every turn, until it pauses or ends.
"""
