"""Questions, and what they ask about an order or a product."""

QUESTION = r"^(?:\w+,? )?(?:where|when|what|how|why|is|has|can|do|does|will)\b|\b(?:tell me|let me know|wondering)\b"
FOR_FACTS = r"^(?:\w+,? )?(?:will|when|why|where|(?:what|how)(?! about))\b"
WHAT_IF = r"\bwhat (?:happens|would happen|if)\b"

WHERE_IS_IT = r"\bwhere(?:'?s| is| are) (?:my|it)\b"
PROGRESS = r"where|when|track|status|update"
AMOUNT_PAID = r"\b(?:did i pay|paid|total|how much (?:was|is))\b"

PRICE = r"\b(?:price[sd]?|costs?|how much|expensive|cheap)\b"
AVAILABILITY = r"\b(?:you (?:have|got)|comes? in)\b"
