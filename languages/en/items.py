"""Which of an order's items are meant, and how many."""

# A number after one of these counts nothing.
BEFORE_NO_COUNT = ["size ", "order ", "the "]
COUNT_TO_NAME = r" of (?:the |my )?(?:\w+ )?| (?:[a-z]+ )?"
# Around a count that is the whole message.
BEFORE_A_LONE_COUNT = r"no|sorry|actually|just|only|make it"
AFTER_A_LONE_COUNT = r" of them| only"
# Where the item needs no naming. <count> stands for the number.
COUNT_OF_THEM = r"\b(?:return|exchange|change|just|only) <count>(?: of| from|\W*$)"

EVERY = r"\b(?:all|both|everything|whole|entire|the lot)\b"
EVERY_OF_A_KIND = r"\b(?:both|all) (?:of )?(?:the |my )?(?!items|things|ones|products|thanks)[a-z]{2,}[^s\W]s\b"
BOTH = r"\bboth\b"
PLURAL_ENDINGS = ["s"]
JOINT = r"\band\b|\bplus\b|\bbut\b"
BY_OPTION = r"\bthe (?:\S+ ){1,3}one\b"

# The new variant follows the first of these, unless the message has the second.
NEW_VARIANT = r"\b(?:for|to|into|with)\b"
OLD_VARIANT = r"instead of"

# Before and after an item that is named only to leave it out.
KEEP_BEFORE = r"\b(?:not|except|keep(?:ing)?|without|other than|apart from|(?:everything|all) but)\b"
NOT_WANTED = r"(?:n'?t|\bnot) (?:want to )?(?:return|exchange|change|swap) (?:\w+ ){0,2}"
KEEP_AFTER = r"is (?:fine|ok|good)|i(?:'ll| will)? keep"
