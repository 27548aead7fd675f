# For the previews of replies.
currency: CNY
facts:
  items: [亚麻围巾 (绿色), 2 × 蜂蜡蜡烛]
  name: 亚麻围巾
  note: 已按您的要求加了礼品包装。
  carrier: 顺丰
  reason: 尺码偏小
  old: 上海市静安区海防路 4 号
  new: 杭州市西湖区文三路 18 号
  description: 水洗亚麻织造。
  options: [绿色, 黄色]
  in_stock: [绿色]
  sold_out: [黄色]
  why: 刻字商品为定制商品。
  event.text: 正在派送
  given: 138 0000 0000
  place: 上海
  text: 促销订单五天内发货。

# In place of real people, in scenarios. A name takes one of the letters, and an address a number.
stand_in_name: "顾客{}"
stand_in_letters: 甲乙丙丁戊己庚辛壬癸
stand_in_address: "上海市示例区示例路{}号"
