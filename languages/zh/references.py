"""Pointing at an order, an item or a button, and correcting which was meant."""

LAST_ORDER = r"它|[这那][个单笔]|该订单|^.{1,5}呢"
LAST_PRODUCT = r"它|[这那][个款件]|^还?有货|^还有吗|^多少钱"
OTHER_ONE = r"另[一外]|别的(?:订单|那)|其他订单|不是这[个一单笔]"
ORDER = r"单"

CORRECTS = r"不是|不对|说的是|错了|那[个单笔]|应该是"
CORRECTS_THE_ITEMS = r"说的是|说错|也要?退"
CORRECTS_THE_ORDER = r"订单|单号"
ALSO = r"还有|也要?|顺便|另外|再加|加上"
ONLY = r"只|其中"

POSITION = r"第([一二三四五\d])[个单笔项件]?吧?\W*"
PLACES = {"一": 1, "二": 2, "三": 3, "四": 4, "五": 5}
