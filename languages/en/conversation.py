"""Talk about the conversation itself: greetings, who is to answer, and the one-time code."""

GREETING = r"\b(?:hi+|he+y+|hel+o+|morning|afternoon|evening|anyone|there|help|how are)\b"
THANKS = r"thank|thx|cheers|appreciate"
GOODBYE = r"bye|see you|good ?night|that'?s (?:all|it)|nothing else"

BACK_TO_THE_ASSISTANT = (
    r"\b(?:back to|return to|(?:continue|carry on|talk|chat|speak) (?:to|with)|use|want) (?:the |your )?"
    r"(?:assistant|bot|robot|chatbot)\b|(?:don'?t|no longer|do not) need (?:a|an|the) (?:person|human|agent)"
)
NOT_BACK = r"n'?t|\bnot"

NEW_CODE = (
    r"resend|again|new code|another code|(?:n'?t|not|never) (?:get|got|receive|arrive|come)|no (?:code|email|mail)"
)
