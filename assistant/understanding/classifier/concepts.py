"""Words that mean the same to a shop, in both languages. An example that uses one of them then teaches them all.

Each entry is English, then Chinese. The text is folded, without apostrophes. Where two start at the same place the
earlier entry wins, so phrases stand before their words.
"""

import re

CONCEPTS = {
    "cash_on_delivery": (r"cod|(?:cash|pay|payment) on delivery", r"货到付款|到付"),
    "shipping_fee": (
        r"(?:shipping|delivery|postage) (?:costs?|fees?|charges?|rates?|prices?)|free (?:shipping|delivery)|postage",
        r"运费险?|邮费|包邮|快递费|配送费",
    ),
    "price_match": (r"price (?:match\w*|protection|adjust\w*|guarantee)", r"价格保护|价保|保价|差价|降价"),
    "claim_made": (
        r"(?:i|ive|i have|already) (?:returned|requested|initiated|applied|asked for|sent back|submitted)",
        r"已经?(?:申请|提交|寄回|退回|寄出)|申请[了过的]|提交[了的]|寄回去?了",
    ),
    "ticket": (r"rma|claim|ticket", r"服务单|售后单|退货单|返修单|售后申请|售后"),
    "collect": (r"collect\w*|pick(?:ed)? ?up", r"上门取|取件|取货|取走|来取"),
    "money_arrives": (r"credited|reimbursed|refunded", r"到[账帐]|退回来|退到|退给|返还|返回|退还|原路"),
    "wrong_goods": (
        r"(?:wrong|incorrect|different) (?:item|product|thing|order|one)s?",
        r"[发送寄]错|不一样|不一致|不符|不对|假货|假的",
    ),
    "misordered": (
        r"by (?:mistake|accident)|accident\w*|mistake\w*",
        r"[买拍下选点订]错|不小心|[买拍下][重多]|多[买拍]|重复",
    ),
    "unwanted": (
        r"changed my mind|(?:dont|do not|no longer) (?:want|need|like)",
        r"不想?要了?|不想买|不需要了|不买了|不喜欢",
    ),
    "misfit": (
        r"too (?:big|small|large|tight|loose|long|short)|(?:doesnt|dont|not|didnt) fit|wrong size",
        r"不合适|[太偏有点]+[大小紧]|[大小]了|[大小]一[码号]|穿不[了上下]",
    ),
    "faulty": (
        r"broken?|damag\w+|defect\w*|fault\w*|crack\w*|torn|ripped|leak\w*|dent(?:ed)?|scratch\w*|stain(?:ed)?|smashed|expired|(?:not|stopped|doesnt|isnt|wont) work\w*|holes?",
        r"质量问题|有问题|破损|损坏|瑕疵|故障|划痕|变形|过期|变质|发霉|不能用|用不了|开不了机|没反应|漏[水液油气了]|[坏碎裂烂破]",
    ),
    "missing": (r"missing|only (?:got|received)|stolen|incomplete|empty", r"[少漏][发了送给]|只收到|只有一|缺少|空的"),
    "in_stock": (
        r"(?:in|out of) stock|sold out|restock\w*|stock|availab\w+|unavailable|inventory",
        r"[有没无缺补现断]货|没有货|库存|售罄|卖完|下架|上架",
    ),
    "refund": (r"refund\w*|money back|reimburs\w+|compensat\w+|rebates?|restitution", r"退款|退钱|退费"),
    "return": (r"return\w*|sen[dt] (?:\w+ )?back|take (?:\w+ )?back", r"退换货?|退货|退掉|退回|寄回|退"),
    "refuse": (r"refus\w+|reject\w*", r"拒收|拒签"),
    "cancel": (r"cancel\w*|call off|revoke|void", r"取消|撤销|撤回|拦截"),
    "exchange": (r"exchang\w+|swap\w*|replac\w+", r"换货|换新|调换|换一?[个件台双]"),
    "change": (
        r"chang\w+|modif\w+|edit\w*|amend\w*|correct\w*|updat(?:e|ing) (?=my|the)|switch\w*|alter",
        r"修改|更改|更换|变更|[改换]",
    ),
    "add_or_remove": (r"add(?:ing)?|remov\w+|delet\w+", r"添加|再加|加一|去掉|删除|删"),
    "account": (
        r"accounts?|profile|passwords?|log ?in|sign(?:ing)? ?(?:in|up)|regist\w+|username",
        r"[账帐][号户]|密码|登[录陆]|注册|注销|绑定|解绑|改绑|实名",
    ),
    "member": (r"subscri\w+|member\w*|premium|newsletter|loyalty|points", r"会员|plus|积分|订阅"),
    "address": (r"add?ress?\w*|recipient", r"地址|收[货件]人|地点"),
    "phone": (r"(?:phone|mobile|contact) (?:number|no)", r"手机号码?|电话号码|联系方式|号码"),
    "invoice": (r"invoices?|receipts?|bills?|gst|vat", r"发票|开票|[专普增]票|抬头|税号|报销|收据"),
    "offer": (
        r"coupons?|promo\w*|discounts?|vouchers?|offers?|sales?|deals?|cashback",
        r"优惠[券卷]?|[券卷]|活动|满减|折扣|打折|促销|红包|秒杀|赠品",
    ),
    "pay": (
        r"pay(?:ments?|ing|pal)?|emi|instal+ments?|(?:credit|debit) cards?|financ\w+|upi|checkout",
        r"支付宝?|付款|分期|白条|花呗|银行卡|信用卡|微信|结算|转账",
    ),
    "charged": (r"charged|paid|debited|deducted|billed", r"扣[款钱了]|付[了过]"),
    "warranty": (r"warr[ae]nt\w+|g[ua]+r+ant\w+|repair\w*|trial", r"保修|质保|维修|返修|联保|延保|三包"),
    "install": (r"trade ?in|buy ?back|install\w*|assembl\w+", r"安装|以旧换新|回收"),
    "policy": (r"polic(?:y|ies)|terms|conditions", r"政策|规则|规定|无理由|支持"),
    "person": (
        r"humans?|agents?|representatives?|operator|manager|supervisor|executive|(?:real|live) person|someone|somebody|customer (?:care|service|support)",
        r"人工|真人|客服|专员|经理|主管|领导",
    ),
    "contact": (r"call(?: ?back)?|contact|talk\w*|speak\w*|reach out", r"打电话|回电|电话|联系"),
    "complain": (r"complain\w*|grievance|escalat\w+", r"投诉|纠纷|举报|维权|申诉|曝光"),
    "note": (r"gift (?:note|message)", r"备注|留言"),
    "haggle": (r"cheaper|overpriced|expensive|bargain|negotia\w+", r"便宜|优惠点|少点|议价|讲价|太贵"),
    "website": (r"web ?site|site|app|page|cart|search\w*", r"网站|网页|页面|购物车|链接|系统|app"),
    "hurry": (r"hurry|urgent\w*|asap|expedit\w+|faster|sooner|rush", r"催|加急|尽快|快点|着急|急用|赶紧|早点|提前|急"),
    "late": (
        r"late|delay\w*|still|yet|waiting|stuck|overdue",
        r"还没有?|还不|还未|一直|迟迟|这么久|[太好这么]+慢|延[迟误]",
    ),
    "progress": (
        r"status|track\w*|progress|updates?|eta|check(?:ing)? on",
        r"进度|状态|物流|审核|处理|跟踪|到哪|通过|成功",
    ),
    "when": (
        r"when|how (?:long|soon|many days)|what (?:day|time)",
        r"什么时[候间]|啥时候?|多久|几天|多长时间|多少天|哪天|几号|几点|何时",
    ),
    "day": (
        r"today|tomorrow|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day|next week",
        r"[今明后]天|今晚|[上下]午|晚上|周[一二三四五六日末]",
    ),
    "earlier": (
        r"yesterday|ago|last (?:week|month|night)|recent\w*|already",
        r"[昨前]天|刚[才刚]?|之前|上次|上周|已经",
    ),
    "price": (r"how much|pric\w+|costs?|rates?|mrp", r"多少钱|价[格钱位]|涨价|什么价|售价"),
    "negation": (
        r"dont|do not|didnt|never|no need",
        r"不用|不要|不需要|不想|不是(?<!是不是)|(?<!有)没有?|别|不(?=取消|退|换|改)",
    ),
    "wish": (
        r"want|wanna|need|would like|id like|can (?:i|you)|could (?:i|you)",
        r"我要|我?想|帮我|给我|帮忙|申请|能不能|可不可以",
    ),
    "where": (r"wheres?", r"在哪[里儿]?|哪[里儿]"),
    "how": (r"how (?:do|can|to)", r"怎么(?:办|弄|操作)|如何|怎样"),
    "why": (r"why|how come", r"为什么|为啥|怎么回事|什么情况"),
    "suppose": (r"if|suppose|in case|before", r"如果|假如|要是|万一|的话|只要|怕|担心|会不会|现在(?:下单|买|拍)"),
    "carrier": (
        r"couriers?|carriers?|driver|ups|usps|fedex|dhl|post office",
        r"快递员|配送员|师傅|小哥|顺丰|[圆中申]通|韵达|邮政|ems|站点|自提|驿站",
    ),
    "dispatch": (r"ship(?:s|ped|ping)?|d[ie]spatch\w*", r"发货|发出|出库|寄出"),
    "received": (r"rec[ei]+ved|got|arrived|came|delivered", r"收到|签收|到手|拿到"),
    "deliver": (r"deliver\w*|arriv\w+|rec[ei]+ve|reach", r"配送|送货|派送|送到|送达|到货|能到|派件"),
    "bought": (r"ordered|bought|purchased|placed|booked", r"[买订拍下]的|[买订拍]了|下了"),
    "my_order": (
        r"(?:my|the|this) (?:order|purchase)s?|parcels?|packages?|shipments?",
        r"订单|包裹|快递|单子|[这那]一?单|单号",
    ),
    "buy": (r"buy\w*|purchas\w+|looking for|interested", r"购买|想买|下单|买"),
    "advice": (
        r"recommend\w*|suggest\w*|best|better|differen(?:ce|t)s?|compar\w+|vs|suitable|good for|which",
        r"推荐|哪[个款种]好?|区别|差别|适[合用]|好用|怎么样",
    ),
    "variant": (
        r"sizes?|colou?rs?|quantity|variants?|small|medium|large|x+l|black|white|red|blue|green|gr[ae]y|pink|brown",
        r"颜色|尺码|型号|规格|数量|款式|[黑白红蓝绿灰粉金银]色",
    ),
    "property": (
        r"materials?|fabric|made (?:of|from)|features?|spec\w*s|dimensions?|weigh\w*|height|width|length|thick\w*|inch\w*|cm|feet|ft|waterproof|wash\w*|ingredients?|compatib\w+|battery|quality|firm\w*|soft\w*|cotton|leather|wool|types?|models?|brands?",
        r"材质|面料|功能|参数|配置|尺寸|重量|容量|功率|内存|电池|续航|防水|成分|保质期|生产日期|产地|正品|兼容|接口|配件|多[大高重宽厚长]|怎么用|使用|效果",
    ),
    "goods": (
        r"items?|products?|goods|(?:t ?)?shirts?|jeans|jackets?|boots?|shoes?|dress(?:es)?|pants|coats?|sweaters?|hoodies?|bags?|sofas?|chairs?|tables?|beds?|mattress\w*|pillows?|lamps?|laptops?|phones?|headphones|cameras?|watch(?:es)?|tv|toys?|books?|cream|shampoo|protein|supplements?|bottles?|mugs?",
        r"商品|东西|产品|宝贝|手机|电脑|笔记本|耳机|电视|冰箱|空调|洗衣机|热水器|衣服|裤子|裙子|鞋子?|奶粉|面膜|杯子|床垫|这款",
    ),
}

_ENGLISH = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{en})" for name, (en, _) in CONCEPTS.items()) + r")\b")
_CHINESE = re.compile("|".join(f"(?P<{name}>{zh})" for name, (_, zh) in CONCEPTS.items()))


def concepts(text: str, is_chinese: bool) -> list[str]:
    """A concept that closely follows a negation becomes another: `not cancel`."""
    named, reach = [], -1
    for found in (_CHINESE if is_chinese else _ENGLISH).finditer(text):
        name = found.lastgroup or ""
        if name == "negation":
            reach = found.end() + (3 if is_chinese else 12)
        else:
            named.append(f"not {name}" if found.start() <= reach else name)
    return named
