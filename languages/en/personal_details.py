"""The words around a name, an address or an order's number, by which an erasure finds them."""

ORDER = r"order|number|no\."
IS = r" is"
AMOUNT_UNIT = r"dollars|euros|usd"
DOT = r"\W{1,2}dot\W{1,2}"
AT = r"\W{1,2}at\W{1,2}"
TITLES = ["mr", "mrs", "ms", "miss", "mx", "dr"]
# Names that are also everyday words.
EVERYDAY_NAMES = (
    "will may mark bill rose grace hope joy faith april june summer amber jack pat sue rob ray max art chase grant "
    "young long little white black brown green gray grey price day park hall wood king love best case page bell "
    "he an so do to you can man sun song de la van".split()
)

# The spellings of one word stand together, between bars.
STREETS = (
    "street st|road rd|avenue ave av|lane ln|drive dr|boulevard blvd|court ct|place pl|terrace ter|way wy|square sq"
    "|highway hwy|parkway pkwy|circle cir|crescent cres|close cl"
)
DIRECTIONS = "north n|south s|east e|west w|northeast ne|northwest nw|southeast se|southwest sw"
UNITS = "apartment apt unit flat suite ste room rm floor fl building bldg block"
