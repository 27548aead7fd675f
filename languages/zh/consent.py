"""Yes, no and never mind."""

POLITE = r"谢谢你?|麻烦[你您]?了?|请|吧|啦|了|啊|呀|哈|哦|亲|那就?|还是|我"
THANKS = r"谢"

YES = r"是的?|对(?!了)的?|好(?!了)的?|好滴|嗯|恩|行(?!了)|可以的?|确认|确定|没错|没问题|同意|就这样|就是这[个单]|正确|无误"
# Made of a yes's words, and no yes: a tag question, "it's me", or "that will do".
NOT_QUITE_YES = r"(?:是|对|没错|正确|无误|可以|没问题|确定)的?[吧哈]|是哦|我是|是我|可以了|就这样吧"
SAYS_TO_ACT = r"确认|确定|同意"
BARE_YES = r"是"
NOD = r"嗯|恩|谢"

VERBS = {
    "cancel": r"取消",
    "change_address": r"修改|改",
    "change_order": r"修改|更换|改|换",
    "return": r"退货|退款|退",
    "exchange": r"换货|换",
    "problem": r"提交",
    "withdraw": r"撤销|撤回",
    "add_tracking": r"提交",
}
BESIDE_A_YES = r"订单|帮我|它|掉"

NO = r"不|不是|不对|不行|不要|不用|否|别|先不要?|暂时不[用要]?|不同意|不确认|再想想|再考虑一?下"
BESIDE_A_NO = r"等等|等一下|嗯"
# A no that is also a reason for a return: "I don't want it".
NO_AS_A_REASON = r"不要"
NEVER_MIND = r"算了|不用了|不[退换改弄办查]了|不取消了|没事了|先这样|当我没说|退出|再说"
BESIDE_NEVER_MIND = r"不"
SECOND_THOUGHTS = r"我?改主意了\W*"
CONDITION = r"但是?|如果|只要|前提|不过|除非|不确定"
