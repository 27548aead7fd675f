"""Describing an order by its status or by the day on which it was placed."""

STATUSES = {
    "unpaid": r"(?:未|没|待)(?:付款|支付|付钱)的",
    "unshipped": r"(?:未|没有?|待)发货?的",
    "delivered": r"(?<!没)(?:收到|签收|到货)的那",
    "shipped": r"已经?发货?的",
    "cancelled": r"取消[了掉]?的那",
}
LATEST = r"最[近新后]的?(?:那|一|订单|买|下)|刚刚?才?(?:下|买|拍)"
OLDEST = r"最早"

DAYS_AGO = {"今天": 0, "昨天": 1, "昨晚": 1, "前天": 2}
LAST_WEEK = r"上周|上个?星期"
SOME_DAYS_AGO = r"\d{1,3}天前"
# The month's number, and then the day's.
DATE = r"\d\d?月\d\d?[日号]"

PLACED_AFTER = r"[上下中]?午?晚?上?(?:刚|在你们家)?(?:的|那|下|买|拍|订)"
# Later in the message, these make its day the day of delivery.
DELIVERY = r"[到发送]"
