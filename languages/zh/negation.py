"""Saying that something is not to be done."""

_NEGATIVE = (
    # 要不要 asks, and 分别 means "each".
    r"(?<!要)不要|(?<!用)不用|(?<!想)不想|不需要|不打算|没有?[要想说让]+|无需|(?<!分)别"
    # 不是改那个, 是这个 corrects what is to be changed.
    r"|(?<!是)不是(?:[要想]|(?![^是]{1,20}是[这那]))"
    # 要不 suggests, and 怎么还不 complains that it has not happened.
    r"|(?<![要还么])不"
    # 我没有取消 denies it, where 没有取消按钮 only finds no way to.
    r"|(?:(?<![有还么])没|我没有)(?=(?:给我|帮我)?(?:取消|修?改|退|换))"
)

# What stands just before the verb.
NOT = rf"(?:{_NEGATIVE})(?:再|给我|帮我|你们?)?"
