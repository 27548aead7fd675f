# An invented shop. Its people, addresses and tracking numbers are not real.
policy:
  shop_name: Larch & Loom
  return_instructions:
    en: Pack the items with a note of your reference, and post them to Larch & Loom Returns, 9 Sample Street, Portland, OR 97201.
    zh: 请将商品包好并附上申请编号，寄至：浙江省杭州市西湖区示例路 9 号 Larch & Loom 退货组。

faq_answers:
  shipping_cost:
    en: Shipping is free on every order.
    zh: 全场包邮，不设门槛。
  delivery_time:
    en: We ship within three working days, and most parcels arrive two to five days after that.
    zh: 我们会在三个工作日内发货，发货后一般两到五天送达。
  couriers:
    en: We send parcels with UPS in the United States, and with SF Express in China.
    zh: 国内订单发顺丰速运，美国订单发 UPS。
  shipping_area:
    en: We deliver to the United States and to mainland China.
    zh: 目前配送范围为中国大陆和美国。
  payment:
    en: We take Visa, Mastercard, PayPal, Alipay and WeChat Pay.
    zh: 支持支付宝、微信支付、Visa、万事达卡和 PayPal。
  warranty:
    en: Kettles and lamps are guaranteed for two years. If one fails, we repair or replace it.
    zh: 水壶和灯具保修两年，期间出现故障可免费维修或更换。

# `stock` is by the value of `option`.
products:
  SWEATER: {language: en, art: sweater, name: Merino Sweater, price: "96.00", currency: USD, option: size, stock: {S: 8, M: 14, L: 6, XL: 0},
    description: "A crew neck in fine merino wool. True to size. Wash cold and dry flat."}
  MUG: {language: en, art: mug, name: Stoneware Mug, price: "24.00", currency: USD, option: color, stock: {blue: 31, white: 18, green: 4},
    description: "Holds 350 ml. Safe in the dishwasher and the microwave."}
  TOTE: {language: en, art: tote, name: Canvas Tote, price: "42.00", currency: USD, option: color, stock: {sand: 12, olive: 9},
    description: "Heavy cotton canvas with an inside pocket. Fits a 15-inch laptop."}
  KETTLE: {language: en, art: kettle, name: Copper Kettle, price: "230.00", currency: USD, stock: {"": 3},
    description: "Holds 1.7 litres. Works on gas, electric and induction hobs."}
  LAMP: {language: en, art: lamp, name: Oak Table Lamp, price: "128.00", currency: USD, stock: {"": 7},
    description: "Solid oak with a linen shade, 42 cm tall. A warm LED bulb is included."}
  CANDLE: {language: en, art: candle, name: Beeswax Candle, price: "16.00", currency: USD, stock: {"": 0},
    description: "Pure beeswax with a cotton wick. Burns for about 40 hours."}
  YANGMAO: {language: zh, art: sweater, name: 美利奴羊毛衫, price: "399.00", currency: CNY, option: 尺码, stock: {S: 8, M: 14, L: 6, XL: 0},
    description: 细支美利奴羊毛，圆领，尺码标准。冷水手洗，平铺晾干。}
  BEIZI: {language: zh, art: mug, name: 粗陶马克杯, price: "68.00", currency: CNY, option: 颜色, stock: {蓝色: 31, 白色: 18, 绿色: 4},
    description: 容量 350 毫升，可用于洗碗机和微波炉。}
  FANBU: {language: zh, art: tote, name: 帆布托特包, price: "129.00", currency: CNY, option: 颜色, stock: {米色: 12, 绿色: 9},
    description: 加厚纯棉帆布，带内袋，可放 15 英寸笔记本电脑。}
  SHUIHU: {language: zh, art: kettle, name: 紫铜烧水壶, price: "680.00", currency: CNY, stock: {"": 3},
    description: 容量 1.7 升，燃气灶、电陶炉和电磁炉都能用。}
  TAIDENG: {language: zh, art: lamp, name: 橡木台灯, price: "459.00", currency: CNY, stock: {"": 7},
    description: 实心橡木配亚麻灯罩，高 42 厘米，附赠暖光 LED 灯泡。}
  LAZHU: {language: zh, art: candle, name: 蜂蜡蜡烛, price: "49.00", currency: CNY, stock: {"": 0},
    description: 纯蜂蜡，棉芯，约可燃烧 40 小时。}

# One without an id checked out as a guest.
customers:
  maya: {id: maya, language: en, name: Maya Holt, email: maya@example.com, phone: "+12025550141", address: "18 Alder Lane, Portland, OR 97205"}
  theo: {id: theo, language: en, name: Theo Okafor, email: theo@example.com, phone: "+12025550162", address: "240 Birch Avenue, Apt 3, Denver, CO 80203", tags: [repeat]}
  lin: {id: lin, language: zh, name: 林晓雨, email: lin@example.com, phone: "+8613800000101", address: 浙江省杭州市西湖区示例路 18 号 3 幢 502 室}
  zhou: {id: zhou, language: zh, name: 周明远, email: zhou@example.com, phone: "+8613800000102", address: 四川省成都市武侯区示例街 66 号 2 单元 801 室}
  sam: {name: Sam Rivera, email: sam@example.com, phone: "+12025550183", address: "7 Cedar Court, Austin, TX 78701"}
  chen: {name: 陈思, email: chen@example.com, phone: "+8613800000103", address: 广东省广州市天河区示例大道 120 号 1506 室}

# Times are in days before the sample was loaded.
orders:
  - {number: "#1042", customer: maya, status: shipped, placed_at: 3, items: {SWEATER-2: 1, MUG-1: 2},
     shipments: [{carrier: UPS, tracking_number: 1Z999AA10000001042, shipped_at: 1}]}
  - {number: "#1017", customer: maya, status: delivered, placed_at: 31, delivered_at: 14, items: {TOTE-1: 1},
     shipments: [{carrier: UPS, tracking_number: 1Z999AA10000001017, shipped_at: 19, delivered_at: 14}]}
  - {number: "#1003", customer: maya, status: delivered, placed_at: 64, delivered_at: 59, items: {LAMP-1: 1},
     shipments: [{carrier: UPS, tracking_number: 1Z999AA10000001003, shipped_at: 62, delivered_at: 59}]}

  - {number: "#1051", customer: theo, status: unpaid, placed_at: 0.1, items: {TOTE-2: 1}, pay_url: "https://example.com/pay/1051"}
  - {number: "#1048", customer: theo, status: paid, placed_at: 0.8, items: {SWEATER-2: 1}}
  - {number: "#1045", customer: theo, status: packing, placed_at: 2, items: {MUG-3: 4}}
  - {number: "#1036", customer: theo, status: paid, placed_at: 6, items: {LAMP-1: 1}}
  - {number: "#1033", customer: theo, status: partly_shipped, placed_at: 7, items: {MUG-2: 2, CANDLE-1: 3},
     shipments: [{carrier: UPS, tracking_number: 1Z999AA10000001033, shipped_at: 4, skus: [MUG-2]}]}
  - {number: "#1029", customer: theo, status: on_hold, placed_at: 9, items: {CANDLE-1: 6}, note: We are waiting for the next batch of candles.}
  - {number: "#1021", customer: theo, status: delivered, placed_at: 11, delivered_at: 5, items: {KETTLE-1: 1},
     shipments: [{carrier: UPS, tracking_number: 1Z999AA10000001021, shipped_at: 9, delivered_at: 5}]}
  - {number: "#1011", customer: theo, status: refunded, placed_at: 25, items: {TOTE-1: 1}, refunds: [{amount: "42.00", at: 14, skus: [TOTE-1]}]}
  - {number: "#1008", customer: theo, status: cancelled, placed_at: 33, items: {MUG-1: 1}, refunds: [{amount: "24.00", at: 32}]}

  - {number: "#1050", customer: sam, status: paid, placed_at: 0.3, items: {TOTE-1: 1, MUG-2: 1}}

  - {number: LL20481, customer: lin, status: shipped, placed_at: 3, items: {YANGMAO-2: 1, BEIZI-1: 2},
     shipments: [{carrier: 顺丰速运, tracking_number: SF1000000020481, shipped_at: 1}]}
  - {number: LL20317, customer: lin, status: delivered, placed_at: 31, delivered_at: 14, items: {FANBU-1: 1},
     shipments: [{carrier: 顺丰速运, tracking_number: SF1000000020317, shipped_at: 17, delivered_at: 14}]}

  - {number: LL20533, customer: zhou, status: unpaid, placed_at: 0.1, items: {FANBU-2: 1}, pay_url: "https://example.com/pay/20533"}
  - {number: LL20512, customer: zhou, status: paid, placed_at: 0.8, items: {YANGMAO-2: 1}}
  - {number: LL20426, customer: zhou, status: paid, placed_at: 6, items: {TAIDENG-1: 1}}
  - {number: LL20398, customer: zhou, status: partly_shipped, placed_at: 7, items: {BEIZI-2: 2, LAZHU-1: 3},
     shipments: [{carrier: 顺丰速运, tracking_number: SF1000000020398, shipped_at: 4, skus: [BEIZI-2]}]}
  - {number: LL20352, customer: zhou, status: delivered, placed_at: 9, delivered_at: 5, items: {SHUIHU-1: 1},
     shipments: [{carrier: 顺丰速运, tracking_number: SF1000000020352, shipped_at: 8, delivered_at: 5}]}
  - {number: LL20140, customer: zhou, status: refunded, placed_at: 25, items: {FANBU-1: 1}, refunds: [{amount: "129.00", at: 14, skus: [FANBU-1]}]}

  - {number: LL20527, customer: chen, status: paid, placed_at: 0.3, items: {BEIZI-3: 2}}
