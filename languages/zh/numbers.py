"""Numbers that are no order's: counts, amounts, measures, phones and dates."""

COUNTS = {word: count for count, word in enumerate("一二三四五六七八九十", 1)} | {"两": 2, "俩": 2}
BEFORE_AN_AMOUNT = r"花了|付了"
UNIT = r"[元块年月日天件]|个(?!订单)|小时|毫升"
PHONE = r"手机(?![壳膜套支])|电话|联系方式"

NUMBER_WORDS = r"[零〇二两三四五六七八九十百千万半]|一(?![下些起直切样定])"
TIME_WORDS = r"[天日周月年晚]|星期|礼拜|小时|分钟|[上中下]午|马上|很快"
