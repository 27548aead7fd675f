"""Asking for a change to an order, asking about one, and following one up."""

ACTS = {
    "cancel_order": r"取消",
    "change_address": r"修改|改",
    "change_order": r"修改|改|换",
    "return_refund": r"退",
    "exchange": r"换",
}
ASKS_ABOUT = (
    r"(?:再不|如果|要是).*就(?:取消|退)|地址是(?:什么|哪)"
    r"|(?:是不是|有没有|是否|怎么|为什么)(?:已经|被).{0,3}(?:取消|改|退|换)|(?:取消|改|退|换)(?:成功|好|掉)?了[吗么没]"
)
INSTEAD = r"还是|干脆"

REDIRECTS = r"改|换|寄|错"

PART_OF_AN_ORDER = r"订单[里中]"
THE_SAME_VARIANT = r"同款|一样的|新的|换新"
BEYOND_A_SWAP = r"支付|付款|数量|[加多少][一两买个件]|删|去掉|价格|差价|优惠|快递|配送|发票|备注"
PRICE_ADJUSTMENT = r"[退补]差价"

WITHDRAW = (
    r"(?<![不别])(?<!不要)(?:撤销|撤回|取消)(?:一下|掉)?(?:我的|这个|那个)?(?:退货|换货|退款|售后)?申请"
    r"|(?<![不别])(?<!不要)(?:撤销|撤回|取消)(?:退货|换货|售后)"
    r"|(?:退货|换货|申请)(?:帮我)?(?:撤销|撤回|取消)(?!了[吗么没])|不想?[退换]货?了(?!.*[退换])"
)
SENT_BACK = r"寄回|退回去|寄出|退货的?(?:快递|物流|运)?单号"
TRACKING_NUMBER = r"(?:快递|物流|运)单号"
