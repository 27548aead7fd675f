"""Which of an order's items are meant, and how many."""

_MEASURE = r"[个件只双条台本盒瓶]"

BEFORE_NO_COUNT = ["第"]
COUNT_TO_NAME = rf"{_MEASURE}\w{{0,4}}"
NAME_TO_COUNT = rf"(?:只|就)?[退换]?(?:其中)?(?=\w+{_MEASURE})"
BEFORE_A_LONE_COUNT = r"不是?|只|就|要|退|换"
AFTER_A_LONE_COUNT = r"[个件只双条]"
ENOUGH = r"就行|就好"
COUNT_OF_THEM = r"退<count>[个件只双条]"

EVERY = r"全部|所有|整单|整个|都[退换要坏碎]|全[退换都]"
BOTH = r"两[个件只]都"
JOINT = r"和|跟|还有|以及"
BY_OPTION = r"\w{1,12}的?那[个件双只条]"

NEW_VARIANT = r"[改换][成为到个]|换"

KEEP_BEFORE = r"除了|不是|留下|保留"
NOT_WANTED = r"(?<![能可])[不别]要?[退换]"
KEEP_AFTER = r"不[退换用]|留[下着]|没问题|除外|以外"
