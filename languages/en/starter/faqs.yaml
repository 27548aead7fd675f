# Only the shop knows these answers. Until it gives one, the question is offered to staff.
shipping_cost: {title: Shipping cost}
delivery_time: {title: Delivery times}
couriers: {title: Couriers and delivery options}
shipping_area: {title: Where we deliver}
payment: {title: Ways to pay}
invoice: {title: Invoices}
coupons: {title: Coupons and offers}
price_match: {title: Price matching}
warranty: {title: Warranty and repairs}
return_policy:
  title: Return policy
  answer: You can return or exchange items within {{ policy.return_days }} days of delivery. If something is faulty, wrong or missing, tell me at any time and our team will look into it.
account: {title: Your account}
opening_hours: {title: Opening hours and contact}
how_to_order: {title: How to order}
