"""Giving an email or a phone as one's own, and taking one back."""

_WAY = r"(?:(?:电子)?(?:邮箱(?:地址)?|邮件|(?:联系)?(?:电话|手机)(?:号码?)?|号码|联系方式))"
WAY = rf"(?:正确的?|新的?)?{_WAY}"
MOBILE_NUMBER = r"1[3-9]\d{9}"

# What stands just before a contact.
MINE = rf"(?:我|本人)的?{WAY}|联系我|(?:回复?|打给|发给|通知)我|给我(?:回电|打电话|发邮件)"
AFTER_MINE = r"的话|请|就|可以|应该|改成|改为|换成|是|为|打|用|发|到"
BEFORE_A_LABEL = r"或者?"
AFTER_A_WAY = r"是|为"
DENIED = r"不是|不要用|别用|不用|删[掉除]"
NEGATION = r"不是|不要|不用|不能|别"
REPORTED = r"[他她人]说|有人"
SENDER = r"来自$"
OTHER_NUMBER = r"订单号?|单号|卡号|账号|编号|尾号"
AFTER_OTHER_NUMBER = r"[是为]"

# What stands just after one.
MINE_AFTER = rf"(?:这|那)?是我的{_WAY}?(?!\w)|(?:可以|能)?(?:联系|找)到?我|给我回"
OTHER_NUMBER_AFTER = r"是(?:我的)?(?:订单|快递|运)?单?号"
DENIED_AFTER = r",?(?:不是我的|不用了|不对|[写打输]错)"

# What stands anywhere in the message.
WITHDRAWS = rf"不是我的{_WAY}|{_WAY}(?:[写打输填]?错了|不对|不用了|删[掉除了])|(?:别|不要)再?给我(?:发邮件|打电话)"
SOMEBODY_ELSE = r"礼物|送给|收[件货]人|朋友|同事|老[公婆]|家人|[妈爸姐哥妹弟]|快递员|(?<!其)[他她]"
CORRECTS = r"错了|不对|应该是|改[成为]|换成"
ADDS = r"也可以|也行|或者?|还有|另外"
FOR_A_PERSON = r"我要|[转找]?人工(?:客服)?"
FILLER = (
    r"订单号?|发邮件|写信|到|就行|换个邮箱|不好意思|抱歉|刚才|谢谢|麻烦|好的?|这个|可以"
    r"|[写打输发是用请吧哦就您你了而]"
)
