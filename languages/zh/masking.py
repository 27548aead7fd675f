"""Words that give away a personal detail. The text is not folded."""

from common.text import HAN

BEFORE_A_SECRET = r"[验驗][证證][码碼]|校验码|安全码|密[码碼]|[护護]照"
AFTER_A_SECRET = r"是[^,]{0,3}验证码"
INTRODUCTION = rf"(我叫|我的名字[是叫]|我姓)[{HAN}]{{1,3}}"
SPELLED_DIGITS = r"[零〇一幺二三四五六七八九]{6,}"
