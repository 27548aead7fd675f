"""The words of products' names."""

from common.text import HAN

EVERYDAY = "订单 退货 退款 换货 发货 快递 商品 东西 颜色 尺码 一个 这个 那个 可以 什么 时候 包邮 现货".split()
# A name ends in its noun, which shoppers use alone: 杯子 for 保温杯. One group holds the noun.
NOUN = rf"([{HAN}])[子儿]|[那这][个件双只条本顶台把]([{HAN}])(?![{HAN}])"
