"""Words that give away a personal detail. The text is not folded."""

BEFORE_A_SECRET = r"(?<![a-z])(?:code|otp|pin|cvv|cvc|passcode|password|passport)"
AFTER_A_SECRET = r" is (?:my|the|your) (?:\w+ )?(?:code|otp|pin)"
# One group holds the words before the name.
INTRODUCTION = (
    r"((?i:\bmy name(?: is|'s)) )[\w'-]+(?: [A-Z][\w'-]+)*"
    r"|(\b(?i:this is|i am|i'm) )[A-Z][a-z'-]+(?: [A-Z][a-z'-]+)*"
)
