"""Giving an email or a phone as one's own, and taking one back."""

WAY = r"e-?mail(?: address)?|mail|(?:tele|cell ?)?phone(?: number| no)?|mobile(?: number)?|cell|number|tel"
_WHICH = r"(?:(?:new|correct|right|real|actual|other|work|personal|best|own|current|contact|direct) ){0,3}"
_THE_CONTACT = r"(?:e-?mail(?: address)?|phone(?: number)?|number(?! of)|contact)\b"

# What stands just before a contact.
MINE = (
    rf"\bmy {_WHICH}(?:{WAY}|whatsapp|contact(?: details| info)?|address)"
    r"(?: (?:has changed|changed|is|should be|to|now|actually))*"
    r"|\b(?:reach|contact|e-?mail|mail|call|ring|phone|text|message|write|reply|back|answer)(?: to)? me"
    r"(?: back)?(?: instead)?(?: (?:at|on|via|by|through|under)(?: e-?mail| phone)?(?: at| on)?)?"
    r"|\b(?:be reached|be contacted|reachable|i'?m|i am) (?:at|on)|\bmine(?: is|'s)"
    r"|\b(?:send|e-?mail) (?:the|your) (?:reply|answer) to"
)
AFTER_MINE = r"'s"
# A label: "[or] [the new] email [is]".
BEFORE_A_LABEL = r"\b(?:or|and)\b"
BEFORE_A_WAY = rf"(?:the )?{_WHICH}"
AFTER_A_WAY = r" is"
DENIED = (
    r"\b(?:not|instead of|rather than|don'?t (?:use|write to|e-?mail|call)|remove|delete|forget"
    r"|no longer (?:use|have(?: access to)?)|used to be)"
)
NEGATION = r"n'?t\b|\b(?:not|never|stop|no longer)\b"
REPORTED = r"\b(?:said|says|wrote|some(?:one|body)|they|he|she)\b"
SENDER = r"\b(?:from|us at)[\s:]*$"
OTHER_NUMBER = (
    r"\b(?:order|tracking|parcel|invoice|card|account|reference|ref|serial|transaction)\b"
    r"(?: (?:number|no|id|code))?(?: is)?"
)

# What stands just after one.
MINE_AFTER = rf"(?:is|that'?s|that is|this is) (?:mine|my {_WHICH}(?:{WAY}))|to reach me"
OTHER_NUMBER_AFTER = r"(?:is|that'?s) (?:my|the) (?:order|tracking)"
DENIED_AFTER = r"(?:is|was)(?:n'?t| not| wrong| a typo)"

# What stands anywhere in the message.
WITHDRAWS = (
    rf"\b(?:(?:not|isn'?t) my|wrong(?! number)|(?:remove|delete|forget|don'?t use) (?:my|that|the|this)) {_THE_CONTACT}"
    rf"|\b{_THE_CONTACT}.{{0,12}}\b(?:is wrong|don'?t use it)|\b(?:stop|don'?t) (?:e-?mail|call)(?:ing)? me\W*$"
)
SOMEBODY_ELSE = (
    r"\b(?:gift|present|recipient|friend|wife|husband|partner|mother|mum|mom|father|dad|sister|brother|son|daughter"
    r"|colleague|neighbou?r|courier|driver|his|her|their|he|she)s?\b|\w's (?:e-?mail|phone|number)"
)
CORRECTS = r"\b(?:sorry|typo|oops|meant|mistake|wrong|correction|instead|should be)\b"
ADDS = r"\b(?:also|too|as well|or)\b"
BETWEEN_TWO = r"\band\b"
FOR_A_PERSON = r"\b(?:want|need|talk|speak|with|person|human|agent|someone)\b"
# Words that leave a message with nothing to say but its contacts.
FILLER = (
    r"\b(?:actually|no|yes|sure|ok(?:ay)?|please|thanks?|you|can|it'?s|it|is|was|use|try|here|make|that'?s|that|this"
    r"|one|my|a|the|made|i|and|but|oh|hi|just|at|on|fine|works|best|btw|wait|typed|right|correct|address|contact"
    r"|call|text|ring|whatsapp|write|now|order|number|to)\b"
)
