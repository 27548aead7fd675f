"""Talk about the conversation itself: greetings, who is to answer, and the one-time code."""

GREETING = r"[你您]好|在[吗么不]|嗨|哈[喽啰]|有人|[早午晚]上?好"
THANKS = r"谢|辛苦|麻烦"
GOODBYE = r"再见|拜拜|没有?了|没事了"

BACK_TO_THE_ASSISTANT = (
    r"(?:转|回到?|返回|切换?到?|继续[用和找]?)(?:机器人|智能助手|智能客服|助手)|(?:不用|不需要|退出|取消)转?人工"
)
NOT_BACK = r"不要|别|不想"

NEW_CODE = r"重新?发|再发|没有?收到|收不到"
