"""Yes, no and never mind."""

POLITE = r"please|pls|thanks|thank you|so much|very much|a lot|thx|sorry|oh|um|well|actually|then|just"
THANKS = r"thank|thx"

YES = (
    r"yes|yeah|yep|yup|yea|y|sure|ok|okay|confirm(?:ed)?|i confirm|correct|(?:that'?s|that is) (?:right|correct|fine)"
    r"|it'?s (?:right|correct)|go ahead|go for it|that'?s the one|exactly|do it|please do|proceed|absolutely"
    r"|definitely|of course|sounds good|looks (?:good|right)|i'?m sure|alright"
)
# Made of a yes's words, and no yes: finding that all is well.
NOT_QUITE_YES = r"\b(?:actually|sorry)\b.*'?s (?:right|correct|fine)|'?s (?:right|correct|fine)\W+actually"
# The rest of a yes's words, such as "ok", may only acknowledge what was said.
SAYS_TO_ACT = r"confirm|go ahead|go for it|do it|please|pls|proceed|i'?m sure"
BARE_YES = r"\b(?:yes|yeah|yep|yup|yea|y|absolutely|definitely|of course)\b"
# After an offer, a yes with one of these does not take it.
NOD = r"ok|thank"

# By action. "Yes, cancel it" is a plain yes, but only to a cancellation.
VERBS = {
    "cancel": r"cancel",
    "change_address": r"change|update",
    "change_order": r"change|swap",
    "return": r"return|refund",
    "exchange": r"exchange|swap",
    "problem": r"report|send|submit",
    "withdraw": r"withdraw",
    "add_tracking": r"add|save",
}
AFTER_A_VERB = r" (?:it|them|that|(?:the|my|this) order)"
BESIDE_A_YES = r"and"

NO = (
    r"no|nope|nah|n|no way|not (?:now|yet|really|anymore)|don'?t(?: do (?:it|that))?|do not(?: do (?:it|that))?"
    r"|keep (?:it|my order|the order)"
)
BESIDE_A_NO = r"wait|ok|hold on|hang on|on second thoughts?"
NEVER_MIND = (
    r"never ?mind|nvm|forget (?:about )?(?:it|that)|stop|quit|abort|leave it(?: as it is)?|start over"
    r"|cancel (?:that|this request)|i(?:'ve| have)? changed my mind about (?:that|this)|i'?ll keep (?:it|them)"
    r"|don'?t (?:bother|worry)(?: about it)?|no thanks?(?: you)?"
)
BESIDE_NEVER_MIND = r"no|wait|ok"
SECOND_THOUGHTS = r"(?:\w+,? )?i(?:'ve| have)? changed my mind\W*"
CONDITION = r"\b(?:if|but|unless|provided|as long as|only when|maybe|not sure)\b"
