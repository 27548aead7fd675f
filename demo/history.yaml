# What the demo's invented shoppers write. Every reply comes from the real pipeline.
#
# `often` is a weight, and `order` the status of the order that the shopper has. A list within `en` or `zh` is a choice
# of wordings. `staff` is the reply once it reaches them. One with `waits` also takes place just now, and stays open.
- often: 30
  order: shipped
  en: [["Where is my order?", "Has {order} shipped yet?", "any news on my parcel", "hi, still waiting on my stuff, any idea when it lands?"]]
  zh: [[我的订单到哪了, "{order} 发货了吗", 东西大概哪天能到呀]]
- often: 8
  order: shipped
  en: [Hello, "Can you track {order} for me?", Thanks]
  zh: [你好, 帮我查一下物流, 谢谢]
- often: 4
  order: shipped
  comes_back: true
  en: ["Where is order {order}?"]
  zh: ["{order} 到哪了"]
- often: 8
  order: paid
  en: [["Please cancel {order}", "I ordered by mistake, can I cancel?"], "yes"]
  zh: [["取消订单 {order}", 拍错了，不想要了], 确认]
- often: 2
  order: paid
  en: ["Cancel order {order}"]
  zh: [我想取消订单]
- often: 2
  order: packing
  waits: true
  en: ["Please cancel order {order}", "yes"]
  zh: ["取消订单 {order}", 确认]
- often: 3
  order: shipped
  en: ["Can I still cancel {order}?"]
  zh: ["帮我取消 {order}"]
- often: 4
  order: paid
  en: [I need to change my delivery address, "52 Sample Road, Salem, OR 97301", "yes"]
  zh: [我要改收货地址, 江苏省南京市玄武区示例路 27 号 601 室, 确认]
- often: 10
  order: delivered
  en: [["I'd like to return {order}", "I want to send this back"], ["It is not what I expected", "I changed my mind"], "yes"]
  zh: [[我要退货, "{order} 想退掉"], [不喜欢, 和想的不一样], 确认]
- often: 4
  order: delivered
  en: [I want to return my order]
  zh: [我要退货]
- often: 3
  order: delivered
  waits: true
  en: ["My order {order} arrived broken", "yes"]
  zh: ["订单 {order} 收到时破损了", 确认]
- often: 8
  en: [["Is the merino sweater in stock?", "Is the olive tote available?", "Any beeswax candles left?"]]
  zh: [[羊毛衫还有货吗, 帆布托特包有绿色的吗]]
- often: 4
  en: [["How much is the copper kettle?", "Can the stoneware mug go in the dishwasher?"]]
  zh: [[橡木台灯多少钱, 马克杯能进微波炉吗]]
- often: 12
  en: [["How much is shipping?", "Can I pay with PayPal?", "how long does delivery usually take", "which courier do you use"]]
  zh: [[包邮吗, 可以用微信支付吗, 发什么快递]]
- often: 3
  en: [["Do you have a discount code?", "Can I get an invoice?"]]
  zh: [[有优惠券吗, 可以开发票吗]]
- often: 3
  waits: true
  staff: {en: "Of course. I will mail you the invoice today.", zh: 可以的，今天就把发票发到您的邮箱。}
  en: ["Can I get an invoice with my company's name on it?", "yes"]
  zh: [可以开公司抬头的发票吗, 是的]
- often: 3
  en: [["Are you hiring?", "the thing from before", "Do you do workshops?"]]
  zh: [[你们招人吗, 上次那个]]
- often: 6
  order: shipped
  waits: true
  staff: {en: "I have asked the carrier, and it should reach you tomorrow.", zh: 已经帮您催过快递了，预计明天送达。}
  en: ["Where is {order}?", "It has not moved for days. I want to talk to a person"]
  zh: ["{order} 到哪了", 好几天没动了，转人工]
- often: 1
  order: delivered
  staff: {en: "I am sorry about that. The second charge is refunded.", zh: 非常抱歉，重复扣款已经原路退回。}
  en: [I was charged twice and will file a chargeback]
  zh: [扣了我两次钱，再不处理我就打 12315]
- often: 2
  en: [Hi]
  zh: [在吗]
