"""The carriers that are known by name, with each one's own tracking page and its code at the two services."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from common.text import clean, fold


@dataclass(frozen=True)
class Carrier:
    names: str  # a pattern for the start of the name, in lower case and without spaces or punctuation
    page: str  # `{}` takes the number. Some carriers have only a page to type it into.
    aftership: str = ""
    kuaidi100: str = ""

    def link(self, number: str) -> str:
        return self.page.format(quote(number, safe=""))


CARRIERS = [
    Carrier(
        "ups$|ups(?:ground|next|2nd|3day|world|stand|express|sure)|unitedparcel",
        "https://www.ups.com/track?tracknum={}",
        "ups",
    ),
    Carrier("usps|unitedstatespostal|uspostal", "https://tools.usps.com/go/TrackConfirmAction?tLabels={}", "usps"),
    Carrier("fedex|federalexpress|联邦快递", "https://www.fedex.com/fedextrack/?trknbr={}", "fedex"),
    Carrier("dhlexpress", "https://www.dhl.com/global-en/home/tracking.html?tracking-id={}", "dhl"),
    # Several services share this name, so AfterShip is left to tell which.
    Carrier("dhl", "https://www.dhl.com/global-en/home/tracking.html?tracking-id={}"),
    Carrier("royalmail", "https://www.royalmail.com/track-your-item#/tracking-results/{}"),
    Carrier(
        "canadapost|postescanada",
        "https://www.canadapost-postescanada.ca/track-reperage/en#/search?searchFor={}",
        "canada-post",
    ),
    Carrier("australiapost|auspost", "https://auspost.com.au/mypost/track/details/{}", "australia-post"),
    Carrier("purolator", "https://www.purolator.com/en/shipping/tracker?pin={}", "purolator"),
    Carrier("laposte|colissimo", "https://www.laposte.fr/outils/suivre-vos-envois?code={}"),
    Carrier("顺丰|sfexpress|sf$|shunfeng", "https://www.sf-express.com/", "sf-express", "shunfeng"),
    Carrier("圆通|yto|yuantong", "https://www.yto.net.cn/", "yto", "yuantong"),
    Carrier("中通|zto|zhongtong", "https://www.zto.com/", "", "zhongtong"),
    Carrier("申通|sto$|stoexpress|shentong", "https://www.sto.cn/", "sto", "shentong"),
    Carrier("韵达|yunda", "https://www.yundaex.com/", "", "yunda"),
    Carrier("京东|jd$|jdl|jingdong", "https://www.jdl.com/", "", "jd"),
    Carrier("极兔|jitu", "https://www.jtexpress.cn/", "", "jtexpress"),
    Carrier("德邦(?!物流)|deppon", "https://www.deppon.com/", "deppon", "debangkuaidi"),
    Carrier("ems$|(?:中国)?邮政ems|chinaems", "https://www.ems.com.cn/", "", "ems"),
    Carrier("(?:中国)?邮政|chinapost", "https://www.ems.com.cn/", "china-post", "youzhengguonei"),
]


@lru_cache(maxsize=256)
def carrier_named(name: str) -> Carrier | None:
    key = re.sub(r"[\W_]+", "", fold(clean(name)))
    if re.search("快运|国际|冷链|同城", key):  # a carrier's other services have codes and pages of their own
        return None
    return next((carrier for carrier in CARRIERS if re.match(carrier.names, key)), None)
