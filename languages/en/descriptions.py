"""Describing an order by its status or by the day on which it was placed."""

STATUSES = {
    "unpaid": r"\bunpaid\b",
    "unshipped": r"\bunshipped\b|\b(?:that|which) (?:has|is)(?:n't| not) (?:been )?(?:shipped|sent)",
    "delivered": r"\bthe delivered\b|\b(?:that|which) (?:was delivered|arrived|came)",
    "shipped": r"\bthe shipped\b|\b(?:that|which) (?:has |was |already )*shipped",
    "cancelled": r"\bthe cancell?ed\b",
}
LATEST = r"\b(?:last|latest|newest|(?:most )?recent) (?:order|one|purchase)|\bjust (?:placed|ordered|bought)"
OLDEST = r"\b(?:oldest|earliest|older|earlier) (?:order|one)"

DAYS_AGO = {"today": 0, "this morning": 0, "yesterday": 1, "last night": 1}
WEEKDAYS = {"monday": 0, "tuesday": 1, "wednesday": 2, "thursday": 3, "friday": 4, "saturday": 5, "sunday": 6}
MONTHS = {name: number for number, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}
# Its group holds one of MONTHS.
MONTH = rf"({'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b"
LAST_WEEK = r"last week"
SOME_DAYS_AGO = r"\d{1,3} days ago"
DATE = rf"{MONTH} \d\d?\b|\d\d?(?:st|nd|rd|th)? (?:of )?{MONTH}"

# Words of buying, before a day and after one.
PLACED_BEFORE = r"\b(?:from|placed|ordered|bought|made)\b(?: \w+){0,3}? |^(?:the )?(?:one )?"
PLACED_AFTER = r"'s|s? (?:order|one)"
