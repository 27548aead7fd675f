# Only the shop knows these answers. Until it gives one, the question is offered to staff.
shipping_cost: {title: 运费}
delivery_time: {title: 配送时效}
couriers: {title: 快递与配送方式}
shipping_area: {title: 配送范围}
payment: {title: 支付方式}
invoice: {title: 发票}
coupons: {title: 优惠券与活动}
price_match: {title: 价格保护}
warranty: {title: 保修与维修}
return_policy:
  title: 退换货政策
  answer: 签收后 {{ policy.return_days }} 天内可以申请退货或换货。如果商品有质量问题、发错或漏发，随时告诉我，客服会为您处理。
account: {title: 账户问题}
opening_hours: {title: 营业时间与联系方式}
how_to_order: {title: 如何下单}
