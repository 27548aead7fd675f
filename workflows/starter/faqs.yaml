# Only the shop knows these answers. Until it gives one, the question is offered to staff.
shipping_cost: {title: {en: Shipping cost, zh: 运费}}
delivery_time: {title: {en: Delivery times, zh: 配送时效}}
couriers: {title: {en: Couriers and delivery options, zh: 快递与配送方式}}
shipping_area: {title: {en: Where we deliver, zh: 配送范围}}
payment: {title: {en: Ways to pay, zh: 支付方式}}
invoice: {title: {en: Invoices, zh: 发票}}
coupons: {title: {en: Coupons and offers, zh: 优惠券与活动}}
price_match: {title: {en: Price matching, zh: 价格保护}}
warranty: {title: {en: Warranty and repairs, zh: 保修与维修}}
return_policy:
  title: {en: Return policy, zh: 退换货政策}
  answer:
    en: You can return or exchange items within {{ policy.return_days }} days of delivery. If something is faulty, wrong or missing, tell me at any time and our team will look into it.
    zh: 签收后 {{ policy.return_days }} 天内可以申请退货或换货。如果商品有质量问题、发错或漏发，随时告诉我，客服会为您处理。
account: {title: {en: Your account, zh: 账户问题}}
opening_hours: {title: {en: Opening hours and contact, zh: 营业时间与联系方式}}
how_to_order: {title: {en: How to order, zh: 如何下单}}
