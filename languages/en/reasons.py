"""Why a shopper asks, and what is wrong with the goods."""

BECAUSE = r"\b(?:because|cause|cuz|since|reason(?: is)?|as (?=it|they|i\b))[\s:,]*(?:of )?"
REASON = (
    r"\btoo \w+|(?:n'?t|\bnot|\bno longer) (?:fit|like|need|want (?:it|them)|suit|as described|what i)|changed my mind"
    r"|by (?:mistake|accident)|wrong (?:size|colou?r)|\bcheaper\b|poor quality|uncomfortable|\btwice\b|duplicate"
)
# The first that the text names counts.
PROBLEMS = {
    "never_came": (
        r"never (?:came|arrived|got|received|showed|turned)"
        r"|(?:n'?t|\bnot) (?:get|got|receive[d]?) (?:it|any|my|the (?:pa|order))"
        r"|delivered,? but|stolen|(?:parcel|package) (?:is |was |got )?(?:lost|missing)"
    ),
    "missing": r"missing|left out|only (?:got|received)|(?:n'?t|\bnot) in the (?:box|parcel)",
    "wrong": (
        r"wrong (?:item|product|thing|one|model|order)|not what i ordered"
        r"|(?:sent|got|received|delivered|came in)(?: \w+){0,2} (?:wrong|different)"
    ),
    "damaged": (
        r"damage|\bbroken?\b|crack|defect|fault(?:y)|\btorn\b|ripped|leak|shatter|smash|scratch|\bdent"
        r"|stain(?:ed|s?\b)|\bholes?\b|chipped|crushed|expired|fell apart"
        r"|(?:n'?t|\bnot|stopped) (?:work|turn on|charg)"
    ),
}
# Just before a problem that the goods do not have.
DENIED = r"\bnot|n't|\bnothing(?: is|'s)?|\bno"
