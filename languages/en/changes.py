"""Asking for a change to an order, asking about one, and following one up."""

# By intent: the verb that asks for it.
ACTS = {
    "cancel_order": r"cancel",
    "change_address": r"change|update",
    "change_order": r"change|swap",
    "return_refund": r"return|refund",
    "exchange": r"exchange|swap",
}
ASKS_ABOUT = (
    r"\b(?:did|have|has) (?:you|i|they|someone|anyone) (?:already )?(?:cancel|change|refund)"
    r"|^if (?!possible|so\b|you can|i can).*\bi(?:'ll| will|'m going to) "
    r"|\b(?:was|were|has|have|did|is|why)\b(?! it possible| there).{0,40}\b(?:been|get|got|it|order"
    r"|\S{0,20}\d\S{0,20}) (?:already )?(?:cancell?ed|changed|updated|returned|refunded|exchanged)"
    r"|^(?:what|which)(?:'s| is| was)? (?:the |my )?(?:\w+ )?address\b(?!.*\b(?:change|update))"
)
INSTEAD = r"\binstead\b|\brather\b"

# Beside an address, these ask to send the order there, unless it is the account's address.
REDIRECTS = r"\b(?:change|update|correct|fix|wrong|send|ship|deliver|moved)\b"
ACCOUNT = r"account"

PART_OF_AN_ORDER = r"\b(?:from|off|in) (?:my|the|this|that) order"
THE_SAME_VARIANT = r"\bsame (?:one|again|thing|item)|\breplacement\b|\bnew one\b"
BEYOND_A_SWAP = (
    r"\b(?:payment|pay (?:by|with|using)|(?:credit|debit|another|different) card|paypal|quantity|add|remove"
    r"|price|coupon|discount|(?:shipping|delivery) (?:method|speed|date|time)|express|gift ?wrap)\b"
)
PRICE_ADJUSTMENT = r"\bprice (?:adjust|match|difference|drop)"

WITHDRAW = (
    r"(?<!n't )(?<!not )\b(?:withdraw|cancel|undo|call off|take back) (?:my |the |that |this )?(?:(?!and |or )\w+ )?"
    r"(?:return|exchange|request|cancell?ation|claim|report)\b(?! label)|\bwithdraw (?:it|that)\b"
)
SENT_BACK = r"\breturn(?:ed)?\b.{0,30}\btracking\b|\b(?:sent|shipped|posted|mailed) .{0,20}back\b"
TRACKING_NUMBER = r"\btracking\b"
