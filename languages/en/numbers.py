"""Numbers that are no order's: counts, amounts, measures, phones and dates."""

COUNTS = {word: count for count, word in enumerate("one two three four five six seven eight nine ten".split(), 1)}
BEFORE_AN_AMOUNT = r"\b(?:rs\.?|usd|paid|costs?|(?:jan|feb|dec|nov)[a-z]* [\d, ]*)"
UNIT = (
    r"(?:dollars?|usd|euros?|pounds?|rmb|days?|weeks?|hours?|months?|ml|kg|cm|mm|gb|tb|mah|inch|pcs|am|pm"
    r"|st|nd|rd|th)(?![a-z])"
)
PHONE = r"\b(?:(?:tele|cell)?phone(?! (?:case|charger|stand|holder))|mobile|cell|tel|call me)(?![a-z])"

# What a model's rewording may neither add nor lose.
NUMBER_WORDS = (
    r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|dozen"
    r"|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|first|second|third)\b"
)
TIME_WORDS = (
    r"\b(?:today|tonight|tomorrow|yesterday|soon|shortly|(?:minute|hour|day|week|month|year)s?|weekend|noon|morning"
    r"|afternoon|evening|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:jan|febr)uary|march|april|may|june|july|august"
    r"|october|(?:septem|novem|decem)ber|christmas)\b"
)
