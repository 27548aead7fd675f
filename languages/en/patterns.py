"""Plain requests in English. Apostrophes are gone from the text, and `#` stands for an order number."""

from languages.en.negation import NOT
from languages.grammar import Grammar

# An operator's pattern that matches all of these, in every language, matches anything.
UNRELATED = ["hello there", "where is #1042?"]

_WISH = r"(?:want|need|would like|would love|wish|have|decided|am looking|am trying)"
_WANT = (
    rf"(?:(?:(?:i|we) )?(?:just |really |also |still )?{_WISH} (?:you )?to|(?:id|wed) (?:also )?(?:like|love) (?:you )?to"
    r"|im (?:looking|trying) to|(?:i )?wanna|(?:can|could|may|would|will) (?:i|we|you|u)(?: still| also)?(?: help me(?: to)?)?"
    r"|how (?:do|can|would) (?:i|we)|how to|is it (?:still )?possible to|(?:i need )?help (?:me )?(?:to )?|lets)"
)
_DO = rf"(?:{_WANT} ?)?(?:please |pls |just )?"
_NEED = r"(?:(?:i|we) (?:just |really )?(?:want|need|would like|demand)|id like|(?:can|could|may) (?:i|we) (?:please )?(?:get|have)|give me|send me|need|want)"
_ASK = rf"(?:{_DO}(?:tell me|let me know|check(?: on)?|know|see|find out|ask|confirm|show me|look up) |do you know |any idea |i was wondering )?"

_NUMBER = r"(?:(?:number|no|id|nr) ?)?:? ?(?:#|\d+)"
_PARCEL = r"(?:orders?|parcels?|packages?|shipments?|deliver(?:y|ies)|purchases?)"
_MINE = (
    r"(?:(?:my|our|the|this|that) )?(?:(?:last|latest|recent|most recent|other|first|second|whole|entire|current) )?"
)
_ORDER = rf"(?:{_MINE}{_PARCEL}(?: ?{_NUMBER})?(?: (?:from|i placed|i made) [a-z ]{{3,20}})?|(?:my |the )?#)"
_GOODS = rf"(?:{_ORDER}(?: and #)?|(?:my|our) (?:items?|stuff|goods|things|products?))"
_IT = rf"(?:{_GOODS}|it)"
_WORDS = r"[^ ]+(?: [^ ]+){0,3}"
_THING = r"(?:(?:my|our|the|this|that|these|those|an?|one|two|both|all|some|\d+) .+|it|this|these|that|(?:them|something|everything|items?|it for)\b.*)"
_OF_ORDER = rf"(?: (?:for|on|of|in|from|with|about) {_ORDER})"
_ADDRESS = r"(?:(?:my|the|our|its) )?(?:(?:shipping|delivery|order|orders|postal) )?address"
_VARIANT = r"(?:size|colou?r|quantity|qty|variant|items?|flavou?r|model)"
_PERSON = (
    r"(?:(?:an?|the|some|your) )?(?:(?:real|live|actual|human|customer service|customer support|support) ){0,3}"
    r"(?:person|human(?: being)?|agent|representative|rep|operator|manager|supervisor|someone|somebody|staff|customer (?:service|support|care))"
)
_BROKEN = r"(?:broken|damaged|defective|faulty|cracked|smashed|shattered|torn|ripped|leaking|dented|scratched|crushed|stained)"
_WHETHER = r"\b(?:was|were|has|have|is|did|why)\b(?: (?!be\b)[^ ,.?]+){0,5} "

GRAMMAR = Grammar(
    breaks=r"[,;!?\n]+|\.(?: |$)| - | (?:but|because|as|since|so|and (?=(?:also|then|i|can|could|please|cancel|return|change|exchange|tell|where|when|track)\b))\b",
    lead=r"(?:(?:hi|hello|hey|there|good (?:morning|afternoon|evening)|please|pls|plz|kindly|ok|okay|so|and|also|then|now|actually|wait|sorry|just|yes|btw|oh) ){0,5}",
    tail=r"(?: (?:please|pls|plz|thanks|thank you|for me|now|right now|yet|already|asap|today|too|as well|instead|again|then)){0,5}",
    requests={
        "order_status": [
            rf"{_ASK}(?:where(?: is|s| are)|what happened to|whats happening with) {_IT}(?: at)?",
            rf"{_ORDER} where is it",
            rf"{_ASK}where {_GOODS} (?:is|are)",
            rf"{_DO}(?:track|trace|locate|check(?: on)?|look up) {_GOODS}",
            rf"(?:{_ASK}(?:what is |whats )?|{_NEED} )(?:(?:the|my|an?) )?(?:current )?(?:(?:order|delivery|shipping|shipment) status|tracking(?: (?:number|no|link|id|info|information|details|code))?){_OF_ORDER}?(?: #)?",
            rf"(?:{_ASK}(?:what is |whats |is there |do you have )?|{_NEED} )(?:(?:the|an|any) )?(?:(?:status|updates?|news|eta|progress){_OF_ORDER}|(?:status|eta) {_ORDER})",
            rf"{_ORDER} (?:status|tracking|update|eta)",
            rf"{_ASK}(?:when|what time|what day) (?:will|does|is|should|would|do) {_IT} (?:going to )?(?:be )?(?:arriv\w+|com(?:e|ing)|ship\w*|deliver\w*|dispatch\w*|get here|here|sent|reach(?: me)?)(?: out)?",
            rf"{_ASK}when (?:will|do|can) i (?:get|receive|expect) {_GOODS}",
            rf"{_ASK}when {_IT} (?:will )?(?:be )?(?:ships?|shipped|arrives?|comes?|delivered|gets? here)",
            rf"{_ASK}(?:has|have|did|is|was|if|whether) (?:{_IT}|(?:my|the) {_WORDS}) (?:has )?(?:already )?(?:been )?(?:shipped|dispatched|sent out|on (?:its|the) way|out for delivery)",
            rf"{_ASK}(?:has|did|is|was) {_ORDER} (?:been |get )?(?:ship|sent|delivered|arrived?|cancell?ed|confirmed|go through)",
            rf"{_GOODS} (?:still )?(?:hasnt|has not|havent|have not|didnt|did not|not) (?:yet )?(?:arrived?|come|shipped|been (?:shipped|delivered|dispatched))",
            rf"(?:why is )?{_GOODS} (?:is )?(?:so |very )?(?:late|delayed|taking so long)",
        ],
        "order_problem": [
            rf"(?:{_THING}|{_ORDER}) (?:arrived|came|is|are|was|were|turned up|showed up) (?:completely |all |badly )?{_BROKEN}{_OF_ORDER}?",
            rf"(?:i|we) (?:received|got|was sent|have received) (?:an?|the) (?:{_BROKEN}|wrong|incorrect) .+",
            r"you (?:sent|shipped|delivered)(?: me| us)? the wrong .+",
            rf"{_THING} (?:is|are|was|were) missing (?:from|in) (?:{_ORDER}|the box)",
            rf"{_DO}report an? (?:{_BROKEN}|missing|wrong) .+",
        ],
        "cancel_order": [
            rf"{_DO}cancel(?: (?:{_ORDER}|it|that|this|them|an order|(?:both|all)(?: of)?(?: my)?(?: orders)?|(?:that|this|the other) one)(?: (?:and|or) (?:{_ORDER}|refund .+|(?:get|give) .+)){{0,3}})",
            rf"{_DO}cancel (?:the|my) {_WORDS} order(?: ?{_NUMBER})?",
            rf"{_DO}cancel (?:the|my) order (?:with|for|that|which|i) .+",
            rf"{_WANT} ?cancel",
            rf"{_NEED} {_ORDER} (?:to be )?cancell?ed",
            rf"order cancell?ation(?: #)?|{_ORDER} cancel",
        ],
        "change_address": [
            rf"{_DO}(?:change|update|correct|fix|edit|modify) {_ADDRESS}{_OF_ORDER}(?::? .+)?",
            rf"{_DO}(?:change|update|correct|fix|edit|modify) (?:(?:my|the) )?(?:shipping|delivery|order|orders|#s?) address(?::? (?:to .+|#))?",
            rf"{_DO}(?:change|update|correct|fix) (?:the )?address(?: to .+)?",
            rf"{_DO}(?:change|update|correct|fix) (?:the|my) (?:recipients?|phone|contact|name)(?: name| number)?{_OF_ORDER}(?: to .+)?",
            rf"{_DO}(?:ship|send|deliver|redirect) {_IT} to (?:a different|another|a new|my new) address",
            rf"(?:i (?:put|entered|gave|used|typed) the )?wrong {_ADDRESS}{_OF_ORDER}",
        ],
        "change_order": [
            rf"{_DO}(?:change|modify|edit|amend) (?:{_ORDER}|an order)",
            rf"{_DO}(?:change|modify|update|switch) {_THING} (?:in|on|of|for|from) {_ORDER}(?: (?:to|from|into) .+)?",
            rf"{_DO}change (?:the )?(?:quantity|qty)\b.*",
            rf"{_DO}change {_ORDER} to (?:an? )?(?:different )?{_VARIANT}\b.*",
            rf"{_DO}(?:add {_THING} to|remove {_THING} from) (?:my order(?: ?{_NUMBER})?|order ?{_NUMBER}|#)",
        ],
        "return_refund": [
            rf"{_DO}(?:return|send back) (?:{_THING}|{_ORDER}(?: .+)?)",
            rf"{_DO}send (?:{_THING}|{_ORDER}) back",
            rf"{_DO}refund (?:me|{_ORDER}|{_THING})",
            rf"(?:{_NEED}|{_DO}(?:get|request|start|make|initiate|do|arrange)) (?:an? (?:full )?(?:refund|return)|refund|my money back)(?: (?:for|on|of) .+)?",
            rf"{_WANT} ?return",
        ],
        "exchange": [
            rf"{_DO}(?:exchange|swap) (?:{_THING}|{_ORDER}(?: .+)?)",
            rf"(?:{_NEED}|{_DO}(?:get|request|start|make|do|arrange)) an? (?:size )?(?:exchange|replacement)(?: (?:for|on|of) .+)?",
            rf"{_WANT} ?exchange(?: for .+)?",
        ],
        "refund_status": [
            rf"{_ASK}(?:where(?: is|s)|what happened to) (?:my|the|our) refund{_OF_ORDER}?",
            rf"{_ASK}when (?:will|do|can) i (?:get|receive|see|expect) (?:my|the) (?:refund|money back){_OF_ORDER}?",
            rf"{_ASK}(?:when (?:will|does)|has|is|was|did) (?:my|the) (?:refund|return){_OF_ORDER}? (?:be |been )?(?:arrive|come|processed|issued|approved|received|sent|paid|go through)",
            rf"{_ASK}(?:what is |whats )?(?:the |my |any )?(?:(?:refund|return) status|(?:status|update|news) (?:of|on|about) (?:my|the|a) (?:refund|return)){_OF_ORDER}?",
            rf"{_DO}(?:track|check(?: on)?) (?:my|the) (?:refund|return){_OF_ORDER}?",
        ],
        "stock": [
            rf"{_ASK}(?:is|are|do you have|have you got|if|when (?:will|is|are)) .+ in stock(?: (?:in|for|at) .+)?",
            rf"{_ASK}(?:is|are) .+ (?:sold out|out of stock)",
            rf"{_ASK}when (?:will|are|do|is) .+ restock\w*(?: .+)?",
        ],
        "product_question": [
            rf"{_ASK}how much (?:is|are|for) (?:the|this|that|your|these) {_WORDS}",
            rf"{_ASK}how much (?:does|do) (?:the|this|that|your|these) {_WORDS} cost",
            rf"{_ASK}(?:what is |whats )?(?:the )?price (?:of|for) (?:the|this|that|your|these) {_WORDS}",
        ],
        "human": [
            rf"{_DO}(?:talk|speak|chat) (?:to|with) {_PERSON}",
            rf"(?:let me|put me through|connect me|transfer me|{_WANT} (?:connect|transfer) me)(?: (?:talk|speak|chat))? (?:to|with) {_PERSON}",
            rf"(?:{_NEED} |get me )?(?:an? )?(?:(?:real|live) (?:person|human|agent)|human(?: agent)?|customer (?:service|care)|agent|representative|operator)",
            rf"{_DO}(?:make|file|lodge|raise|submit) a complaint",
        ],
    },
    cues={
        "order_status": r"\b(?:where(?: is|s)|where #|tracking|track (?:my|it|#|order)|when (?:will|does|it)|status)\b",
        "order_problem": rf"\b(?:{_BROKEN}|missing|wrong (?:item|product)|(?:says?|marked|shows?)(?: as| it was)? delivered|stolen)\b",
        "cancel_order": r"\bcancel\b",
        "change_address": r"\b(?:address|recipient|destination|contact|(?:name|number) on)\b",
        "change_order": r"\b(?:change|modify|amend)\b(?! (?:of|my) (?:mind|heart))|\bbefore (?:it |you )?(?:ship|dispatch|pack)",
        "return_refund": r"\b(?:return|refund|money back|send \w+ back)\b",
        "exchange": r"\b(?:exchange|swap|replace(?:ment)?|another one|(?:get|send)(?: me)? (?:an?|the) (?:new|right|bigger|larger|smaller|small|medium|large))\b",
        "refund_status": r"\b(?:my refund|refunded|(?:already|have|ive) returned|i returned|refund status|rma)\b",
        "stock": r"\b(?:(?:in|out of) stock|sold out|restock\w*)\b",
        "faq": (
            r"\b(?:policy|(?:shipping|delivery|postage|return|restocking) (?:costs?|fees?|charges?)|(?:is|for|the|does) (?:express |standard )?(?:shipping|postage|delivery)(?: to \w+| cost)?[?.]*$"
            r"|account|profile|password|coupon|promo|discount|invoice|warranty|repair|points?|cart|price difference|sale items?)\b"
        ),
        "human": r"\b(?:(?:talk|speak) (?:to|with)|complain\w*|call me)\b",
        "other": r"\b(?:subscription|membership|an? note|(?:web)?site|newsletter|flight|reservation|booking|appointment|tax return|library|currency|dollars for|stock market)\b",
    },
    refusals={
        "cancel_order": rf"{NOT}cancel\w*|{_WHETHER}cancell?ed\b",
        "change_address": rf"{NOT}(?:change|update) (?:\w+ ){{0,2}}address|{_WHETHER}address (?:been |get )?(?:changed|updated)",
        "change_order": rf"{NOT}(?:change|modify)\b",
        "return_refund": rf"(?<!refund ){NOT}(?:return|refund)(?:ing)?\b",
        "exchange": rf"{NOT}(?:exchange|swap|replacement)\b",
        "human": rf"{NOT}(?:(?:talk|speak) (?:to|with) )?(?:an? )?(?:human|agent|person)\b",
    },
    doubts=r"\b(?:(?<!check )(?<!know )(?<!me )(?<!see )if|unless|in case|before (?:i )?(?:buy|order)\w*|to buy|never ?mind|just kidding)\b",
    courtesy=(
        r"(?:(?:hi+|hello+|hey+|hiya|howdy|greetings|good (?:morning|afternoon|evening|day|night)|(?:many )?thanks?(?: you| u)?(?: (?:so|very) much| a lot)?"
        r"(?: for (?:your|the) help)?|thx|ty|cheers|(?:good ?)?bye|see you|have a (?:good|nice|great) (?:day|one)|thats all)(?: there| again| team)? ?){1,5}"
    ),
    assent=r"(?:(?:ok(?:ay)?|alright|great|cool|perfect|got it|i see|understood|sounds good|no thanks?(?: you)?|thanks?(?: you)?) ?){1,5}",
)
