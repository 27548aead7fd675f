"""The classifier's words. Stored classifiers were trained on these, and read less well after a change to them.

The text is folded, without apostrophes. Where two concepts start at the same place the earlier entry wins, so phrases
stand before their words.
"""

# What stands on both sides of a concept.
BOUNDARY = r"\b"
# How many characters after a negation a concept is still negated.
NEGATION_REACH = 12
# Words that count for little.
GLUE_WORDS = (
    "a an the i me my we our you your u it its this that these those is are am was were be been do does did have "
    "has had to of in on at for with from by and or but so as can could will would should may there please just any "
    "some about what how want need know like get tell"
).split()

CONCEPTS = {
    "cash_on_delivery": r"cod|(?:cash|pay|payment) on delivery",
    "shipping_fee": (
        r"(?:shipping|delivery|postage) (?:costs?|fees?|charges?|rates?|prices?)|free (?:shipping|delivery)|postage"
    ),
    "price_match": r"price (?:match\w*|protection|adjust\w*|guarantee)",
    "claim_made": r"(?:i|ive|i have|already) (?:returned|requested|initiated|applied|asked for|sent back|submitted)",
    "ticket": r"rma|claim|ticket",
    "collect": r"collect\w*|pick(?:ed)? ?up",
    "money_arrives": r"credited|reimbursed|refunded",
    "wrong_goods": r"(?:wrong|incorrect|different) (?:item|product|thing|order|one)s?",
    "misordered": r"by (?:mistake|accident)|accident\w*|mistake\w*",
    "unwanted": r"changed my mind|(?:dont|do not|no longer) (?:want|need|like)",
    "misfit": r"too (?:big|small|large|tight|loose|long|short)|(?:doesnt|dont|not|didnt) fit|wrong size",
    "faulty": (
        r"broken?|damag\w+|defect\w*|fault\w*|crack\w*|torn|ripped|leak\w*|dent(?:ed)?|scratch\w*|stain(?:ed)?"
        r"|smashed|expired|(?:not|stopped|doesnt|isnt|wont) work\w*|holes?"
    ),
    "missing": r"missing|only (?:got|received)|stolen|incomplete|empty",
    "in_stock": r"(?:in|out of) stock|sold out|restock\w*|stock|availab\w+|unavailable|inventory",
    "refund": r"refund\w*|money back|reimburs\w+|compensat\w+|rebates?|restitution",
    "return": r"return\w*|sen[dt] (?:\w+ )?back|take (?:\w+ )?back",
    "refuse": r"refus\w+|reject\w*",
    "cancel": r"cancel\w*|call off|revoke|void",
    "exchange": r"exchang\w+|swap\w*|replac\w+",
    "change": r"chang\w+|modif\w+|edit\w*|amend\w*|correct\w*|updat(?:e|ing) (?=my|the)|switch\w*|alter",
    "add_or_remove": r"add(?:ing)?|remov\w+|delet\w+",
    "account": r"accounts?|profile|passwords?|log ?in|sign(?:ing)? ?(?:in|up)|regist\w+|username",
    "member": r"subscri\w+|member\w*|premium|newsletter|loyalty|points",
    "address": r"add?ress?\w*|recipient",
    "phone": r"(?:phone|mobile|contact) (?:number|no)",
    "invoice": r"invoices?|receipts?|bills?|gst|vat",
    "offer": r"coupons?|promo\w*|discounts?|vouchers?|offers?|sales?|deals?|cashback",
    "pay": r"pay(?:ments?|ing|pal)?|emi|instal+ments?|(?:credit|debit) cards?|financ\w+|upi|checkout",
    "charged": r"charged|paid|debited|deducted|billed",
    "warranty": r"warr[ae]nt\w+|g[ua]+r+ant\w+|repair\w*|trial",
    "install": r"trade ?in|buy ?back|install\w*|assembl\w+",
    "policy": r"polic(?:y|ies)|terms|conditions",
    "person": (
        r"humans?|agents?|representatives?|operator|manager|supervisor|executive|(?:real|live) person|someone"
        r"|somebody|customer (?:care|service|support)"
    ),
    "contact": r"call(?: ?back)?|contact|talk\w*|speak\w*|reach out",
    "complain": r"complain\w*|grievance|escalat\w+",
    "note": r"gift (?:note|message)",
    "haggle": r"cheaper|overpriced|expensive|bargain|negotia\w+",
    "website": r"web ?site|site|app|page|cart|search\w*",
    "hurry": r"hurry|urgent\w*|asap|expedit\w+|faster|sooner|rush",
    "late": r"late|delay\w*|still|yet|waiting|stuck|overdue",
    "progress": r"status|track\w*|progress|updates?|eta|check(?:ing)? on",
    "when": r"when|how (?:long|soon|many days)|what (?:day|time)",
    "day": r"today|tomorrow|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day|next week",
    "earlier": r"yesterday|ago|last (?:week|month|night)|recent\w*|already",
    "price": r"how much|pric\w+|costs?|rates?|mrp",
    "negation": r"dont|do not|didnt|never|no need",
    "wish": r"want|wanna|need|would like|id like|can (?:i|you)|could (?:i|you)",
    "where": r"wheres?",
    "how": r"how (?:do|can|to)",
    "why": r"why|how come",
    "suppose": r"if|suppose|in case|before",
    "carrier": r"couriers?|carriers?|driver|ups|usps|fedex|dhl|post office",
    "dispatch": r"ship(?:s|ped|ping)?|d[ie]spatch\w*",
    "received": r"rec[ei]+ved|got|arrived|came|delivered",
    "deliver": r"deliver\w*|arriv\w+|rec[ei]+ve|reach",
    "bought": r"ordered|bought|purchased|placed|booked",
    "my_order": r"(?:my|the|this) (?:order|purchase)s?|parcels?|packages?|shipments?",
    "buy": r"buy\w*|purchas\w+|looking for|interested",
    "advice": r"recommend\w*|suggest\w*|best|better|differen(?:ce|t)s?|compar\w+|vs|suitable|good for|which",
    "variant": (
        r"sizes?|colou?rs?|quantity|variants?|small|medium|large|x+l|black|white|red|blue|green|gr[ae]y|pink|brown"
    ),
    "property": (
        r"materials?|fabric|made (?:of|from)|features?|spec\w*s|dimensions?|weigh\w*|height|width|length|thick\w*"
        r"|inch\w*|cm|feet|ft|waterproof|wash\w*|ingredients?|compatib\w+|battery|quality|firm\w*|soft\w*|cotton"
        r"|leather|wool|types?|models?|brands?"
    ),
    "goods": (
        r"items?|products?|goods|(?:t ?)?shirts?|jeans|jackets?|boots?|shoes?|dress(?:es)?|pants|coats?|sweaters?"
        r"|hoodies?|bags?|sofas?|chairs?|tables?|beds?|mattress\w*|pillows?|lamps?|laptops?|phones?|headphones"
        r"|cameras?|watch(?:es)?|tv|toys?|books?|cream|shampoo|protein|supplements?|bottles?|mugs?"
    ),
}
