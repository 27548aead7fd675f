status:
  - id: late
    when:
      - {fact: order.status, op: one_of, value: [paid, packing]}
      - {fact: order.days_since_placed, op: above, policy: late_after_days}
      - {fact: order.before_ships_by, op: is, value: false}
    then: late
cancel: &before_shipping
  - id: shipped
    when: [{fact: order.status, op: one_of, value: [shipped, delivered]}]
    then: refuse_shipped
  - id: in_the_warehouse
    when: [{fact: order.status, op: one_of, value: [packing, on_hold, partly_shipped]}]
    then: staff
  - id: past_the_cut_off
    when: [{fact: order.hours_since_placed, op: above, policy: change_cutoff_hours}]
    then: staff
change_address: *before_shipping
change_order: *before_shipping
return: &after_delivery
  # A shipped order with no delivery date lacks this fact, and so goes to staff.
  - id: past_the_window
    when: [{fact: order.days_since_delivery, op: above, policy: return_days}]
    then: refuse_window
exchange: *after_delivery
review:
  - id: more_to_pay
    when: [{fact: request.extra, op: above, value: 0}]
    then: staff
  - id: costly_return
    when:
      - {fact: request.kind, op: is, value: return}
      - {fact: request.amount, op: above, policy: review_limit}
    then: staff
