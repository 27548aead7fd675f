"""A recipient, a phone and an address, as shoppers give them."""

from common.text import HAN

LABELS = {
    "name": r"收[件货]人(?!的?(?:电话|手机|地址))(?:姓名)?|联系人|姓名",
    "phone": r"(?:联系)?(?:电话|手机)(?:号码?)?|联系方式",
    "address": r"地址|所在地区",
}
SEND_TO = r"改?[寄送发][到往]"
BEFORE_A_VALUE = r"[改换][成为到]|是|为"
OPENING = r"不对,?|改[成为到]|是"
CLOSING = r"谢谢|可以吗|好吗|吧|吗"
GOES_ON = r",? ?(?:顺便|另外|然后|还有|并且|因为)"
TALK = r"不是|写错|填错|其他不变|不变|我"
NO_NAME = r"不知道|[你您]好|等一?[等下]"

# Shows that a value with no digit is offered as an address.
AREA = r"[省市区县路]"
# A whole address has a city, and after it a place. An estate (小区) is no district (区).
CITY = r"[省市县州]|北京|上海|天津|重庆|香港|澳门|.{4}区"
NO_CITY = r"小区"
PLACE = r"[路街道巷弄村镇乡苑园厦楼]|小区|大学|广场|公寓"
STREET_LINE = (
    rf"(?:(?![成到为是址寄送改])[{HAN}]){{1,20}}(?:路|街|大道|巷|弄|小区|花园|大厦|村)"
    r"(?:\d{1,5}(?:号楼|号院|[号號栋幢室弄楼层-]|单元)+)+\d*"
)

# Shoppers paste all three at once: 张三收 13800138000 上海市…
PASTED_PHONE = r"(?<!\d)1\d{10}(?!\d)"
PASTED_NAME = rf"(?:^|(?<=[\s,]))[{HAN}]{{2,4}}(?<![省市区县镇路号室楼村街道园苑])(?=[\s,]|$)"
AFTER_A_NAME = r"收$"
