"""The words around an order's number."""

NOUN_BEFORE_NUMBER = ["订单", "单号"]
NOUN_AFTER_WORDS = r"订单"
LABEL = r"单号?"
FILLER = r"我的|订单号?|单号|是|呢|和|[你您]好"
BETWEEN = r"和|跟|与|还有|以及|订单"
DENIAL = r"(?<!是)不是"
UNKNOWN = r"不知道|不记得|忘了|找不到|没有"

NAMES = r"订单|单号|编号"
AFTER_A_NAME = r"是|为|号"
SURE_NAMES = r"订单|单号是?"
NO_PHONE = r"单号?"
BEFORE_A_LONE_NUMBER = r"我?的?(?:订单号?|单号)是?"
