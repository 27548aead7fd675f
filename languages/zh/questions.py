"""Questions, and what they ask about an order or a product."""

QUESTION = r"[吗么呢]\W*$|什么|怎么|多久|多少|哪"
# Last words that do a question mark's work.
ENDINGS = ["吗"]
FOR_FACTS = r"多久|多少钱|什么时候|会.{0,12}[吗么]\W*$"
WHAT_IF = r"会怎么?样"

WHERE_IS_IT = r"到哪|在哪"
PROGRESS = r"查|物流"
AMOUNT_PAID = r"多少钱|付了|付款了"

PRICE = r"多少钱|价格|价钱|什么价|售价|怎么卖|几块"
AVAILABILITY = r"有.*[吗么]|有没有"
