talk.greeting:
  en: Hello! I can track an order, change or return it, and answer questions about our products. What do you need?
  zh: 您好！我可以帮您查订单、改订单、办理退换货，也能解答商品问题。请问需要什么帮助？
talk.thanks:
  en: You're welcome. Is there anything else I can do?
  zh: 不客气，还有其他需要随时找我。
talk.goodbye:
  en: Goodbye, and thanks for shopping with us.
  zh: 再见，感谢您的光临。
talk.ok:
  en: All right. Tell me if you need anything else.
  zh: 好的，有需要随时告诉我。
talk.unsure:
  en: I'm not sure I understood. Is it one of these?
  zh: 我不太确定您的意思，是下面这些吗？
talk.out_of_scope:
  en: Sorry, that's not something I can help with. Here is what I can do.
  zh: 抱歉，这个我帮不上忙。我可以帮您处理这些：
talk.not_caught:
  en: Sorry, I didn't catch that.
  zh: 抱歉，我没看明白。
talk.nothing_changed:
  en: No problem. I haven't changed anything.
  zh: 好的，没有做任何改动。
talk.old_button:
  en: That button is no longer active, so I did nothing.
  zh: 这个按钮已经失效，我没有做任何操作。
talk.working:
  en: One moment, I'm checking.
  zh: 请稍等，正在为您查询。
talk.notice:
  en: "{{ notice.text }}"
  zh: "{{ notice.text }}"
error.reply:
  en: Sorry, something went wrong on my side. Please try again, or ask for a person.
  zh: 抱歉，我这边出了点问题。请再试一次，或者转人工客服。
error.unanswered:
  en: Sorry, something went wrong on my side and I couldn't answer that. I've passed it to our team.
  zh: 抱歉，我这边出了点问题，没能处理您的消息，已经转交人工客服。
error.unavailable:
  en: I can't reach the shop's order system right now, so I couldn't check or change anything. Try again in a moment, or shall I get a person?
  zh: 暂时连不上店铺的订单系统，没能查询或修改。您可以稍后再试，或者需要为您转人工吗？

order.which:
  en: Which order do you mean? Pick one, or type its number.
  zh: 请问是哪个订单？可以直接点选，也可以输入订单号。
order.none_fits:
  en: I don't see a recent order like that. A very new one may not show yet. Is it one of these? You can also type its number.
  zh: 最近的订单里没有找到符合的，刚下的订单可能还没显示。是下面这些吗？也可以输入订单号。
order.ask_number:
  en: What is the order number? It's in your confirmation message.
  zh: 请告诉我订单号，可以在下单通知里找到。
order.none_on_account:
  en: I don't see any orders on your account. A very recent one may not show yet. If you have an order number, please type it.
  zh: 您的账户下暂时没有订单，刚下的订单可能还没显示。如果有订单号，请发给我。
guest.ask_contact:
  en: To keep order {{ typed.number }} private, please give me the email or phone number it was placed with.
  zh: 为保护订单 {{ typed.number }} 的隐私，请提供下单时使用的手机号或邮箱。
guest.not_on_account:
  en: I don't see order {{ typed.number }} on your account, though a very recent order may not show yet. If it was placed as a guest, give me the email or phone number used.
  zh: 您的账户下没有找到订单 {{ typed.number }}，刚下的订单可能还没显示。如果是未登录时下的单，请提供当时使用的手机号或邮箱。
guest.no_match:
  en: I can't find order {{ typed.number }} with those details. A very recent order may not show yet. Please check the number and the email or phone, and send either again.
  zh: 没有找到与这些信息相符的订单 {{ typed.number }}，刚下的订单可能还没显示。请核对订单号和手机号（或邮箱）后再发给我。
guest.too_many:
  en: That's too many tries, so I can't look this up for a while. Shall I get a person to help?
  zh: 尝试次数过多，暂时无法继续查询。需要为您转人工吗？
guest.ask_email:
  en: No problem. Give me the email you ordered with, and I'll send a code there.
  zh: 没关系，请告诉我下单时使用的邮箱，我会发送验证码。
guest.needs_staff:
  en: I can't look up an order without its number, but our team can. Shall I get a person?
  zh: 没有订单号我查不到，不过人工客服可以帮您找。需要为您转人工吗？
code.sent:
  en: One last step. I'm sending a six-digit code to the email on this order. Type it here within ten minutes.
  zh: 还差最后一步：六位验证码正在发往这个订单的邮箱，请在十分钟内输入。
code.sent_if_known:
  en: If that address has an order with us, a six-digit code is on its way to it. Type it here within ten minutes.
  zh: 如果该邮箱在本店下过单，将会收到六位验证码，请在十分钟内输入。
code.ask:
  en: Please type the six-digit code from the email.
  zh: 请输入邮件里的六位验证码。
code.wrong:
  en: That code isn't right. Please check the email and try again.
  zh: 验证码不对，请核对邮件后再试。
code.expired:
  en: That code has expired. I can send you a new one.
  zh: 验证码已过期，可以重新发送。
code.failed:
  en: That code isn't right either, so I've stopped and changed nothing. Shall I get a person?
  zh: 验证码仍然不对，本次操作已结束，没有做任何改动。需要为您转人工吗？
code.too_many:
  en: I can't send any more codes for now, and I've changed nothing. Shall I get a person?
  zh: 验证码发送次数已达上限，没有做任何改动。需要为您转人工吗？
code.not_sent:
  en: I couldn't send the email with your code, so nothing has changed. You can ask me to send it again, or ask for a person.
  zh: 验证码邮件没能发出，订单没有任何改动。您可以让我重新发送，或者转人工。

status.unpaid:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is waiting for payment{% if order.total %} of {{ order.total }}{% endif %}.{% if order.pay_url %} You can pay here: {{ order.pay_url }}{% endif %}"
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}还未付款{% if order.total %}，应付 {{ order.total }}{% endif %}。{% if order.pay_url %}付款链接：{{ order.pay_url }}{% endif %}"
status.paid:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is paid{% if order.total %}, {{ order.total }} in all,{% endif %} and hasn't shipped yet.{% if order.ships_by %} It is due to ship by {{ order.ships_by }}.{% endif %}"
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已付款{% if order.total %} {{ order.total }}{% endif %}，还没有发货。{% if order.ships_by %}承诺在 {{ order.ships_by }} 前发货。{% endif %}"
status.packing:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is being packed.{% if order.ships_by %} It is due to ship by {{ order.ships_by }}.{% endif %}"
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}正在打包。{% if order.ships_by %}承诺在 {{ order.ships_by }} 前发货。{% endif %}"
status.on_hold:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is on hold and hasn't shipped."
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}目前暂缓处理，还没有发货。"
status.partly_shipped:
  en: "Part of order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} has shipped."
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已部分发货。"
status.shipped:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} has shipped."
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已发货。"
status.delivered:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} was delivered{% if order.delivered_on %} on {{ order.delivered_on }}{% endif %}."
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已{% if order.delivered_on %}于 {{ order.delivered_on }} {% endif %}签收。"
status.cancelled:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is cancelled."
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已取消。"
status.refunded:
  en: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is on record as refunded."
  zh: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已退款。"
status.parcel:
  en: "{% if shipment.items %}{{ shipment.items }}: sent{% else %}Sent{% endif %}{% if shipment.carrier %} with {{ shipment.carrier }}{% endif %}{% if shipment.shipped_on %} on {{ shipment.shipped_on }}{% endif %}{% if shipment.tracking_number %}, tracking number {{ shipment.tracking_number }}{% endif %}{% if shipment.delivered_on %}, delivered on {{ shipment.delivered_on }}{% endif %}."
  zh: "{% if shipment.items %}{{ shipment.items }}：{% else %}包裹{% endif %}{% if shipment.shipped_on %}于 {{ shipment.shipped_on }} {% endif %}{% if shipment.carrier %}由{{ shipment.carrier }}{% endif %}寄出{% if shipment.tracking_number %}，运单号 {{ shipment.tracking_number }}{% endif %}{% if shipment.delivered_on %}，{{ shipment.delivered_on }} 签收{% endif %}。"
status.parcel_event:
  en: "Latest from the carrier{% if event.on %} ({{ event.on }} {{ event.time }}){% endif %}: {{ event.text }}{% if event.place %}, {{ event.place }}{% endif %}"
  zh: "最新物流{% if event.on %}（{{ event.on }} {{ event.time }}）{% endif %}：{{ event.text }}{% if event.place %}，{{ event.place }}{% endif %}"
status.parcel_link:
  en: "You can follow it on the carrier's site: {{ link.url }}"
  zh: "可在快递公司官网查询：{{ link.url }}"
status.to_come:
  en: "Still to come: {{ rest.items }}."
  zh: 还未发出：{{ rest.items }}。
status.note:
  en: "A note from the shop: {{ order.note }}"
  zh: 店铺说明：{{ order.note }}
status.open_request:
  en: Your {{ request.kind }} request {{ request.reference }} is {{ request.status }}.
  zh: 您的{{ request.kind }}申请 {{ request.reference }} {{ request.status }}。
status.as_of:
  en: This is as of {{ order.as_of }}.
  zh: 以上信息截至 {{ order.as_of }}。
status.late:
  en: I'm sorry, this is taking longer than it should. Shall I get a person to look into it?
  zh: 很抱歉让您久等了。需要转人工帮您催一下吗？
status.person:
  en: Our team can tell you more. Shall I get a person?
  zh: 人工客服可以提供更多信息，需要为您转接吗？
status.stale:
  en: It may have moved on since then. Shall I get a person to check the latest?
  zh: 之后可能已有新进展，需要转人工帮您核实吗？

items.which:
  en: Which items from order {{ order.number }}?
  zh: 是订单 {{ order.number }} 里的哪些商品？
variant.which:
  en: What would you like in place of the {{ item.name }}?
  zh: 想把{{ item.name }}换成哪一款？
variant.sold_out:
  en: Sorry, {{ item.name }} is out of stock.
  zh: 抱歉，{{ item.name }}目前缺货。
variant.none:
  en: I don't see another version of the {{ item.name }} in stock. Shall I get a person to help?
  zh: "{{ item.name }}目前没有其他有货的款式可换。需要为您转人工吗？"
reason.ask:
  en: What's the reason for the return? Your own words are fine.
  zh: 请问退货原因是什么？直接说就可以。
problem.ask:
  en: I'm sorry about that. What went wrong?
  zh: 很抱歉给您添麻烦了，请问遇到了什么问题？
address.ask_address:
  en: What is the new address for order {{ order.number }}? Please give all of it, with the town and postcode.
  zh: 请告诉我订单 {{ order.number }} 的新收货地址，包括省市区和门牌号。
address.ask_name:
  en: Who should receive order {{ order.number }}?
  zh: 订单 {{ order.number }} 的新收件人是谁？
address.ask_phone:
  en: What is the new phone number for order {{ order.number }}?
  zh: 订单 {{ order.number }} 的新联系电话是多少？
address.fragment:
  en: So that nothing gets lost, please type the whole address as it should read, with the street, town and postcode.
  zh: 为避免寄错，请把完整的新地址发给我，包括省市区、街道和门牌号。

propose.cancel:
  en: "You'd like to cancel order {{ order.number }}{% if request.items %}: {{ request.items }}{% endif %}."
  zh: 您要取消订单 {{ order.number }}{% if request.items %}：{{ request.items }}{% endif %}。
propose.change_address:
  en: You'd like to change where order {{ order.number }} goes.
  zh: 您要修改订单 {{ order.number }} 的收货信息。
propose.new_name:
  en: "Recipient: {% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}"
  zh: 收件人：{% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}
propose.new_phone:
  en: "Phone: {% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}"
  zh: 电话：{% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}
propose.new_address:
  en: "Address: {% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}"
  zh: 地址：{% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}
propose.change_order:
  en: "You'd like to change order {{ order.number }}: {{ request.items }}."
  zh: 您要修改订单 {{ order.number }}：{{ request.items }}。
propose.return:
  en: "You'd like to return {{ request.items }} from order {{ order.number }}.{% if request.reason %} Reason: “{{ request.reason }}”{% endif %}"
  zh: 您要退回订单 {{ order.number }} 中的{{ request.items }}。{% if request.reason %}原因：“{{ request.reason }}”{% endif %}
propose.exchange:
  en: "You'd like an exchange on order {{ order.number }}: {{ request.items }}."
  zh: 您要为订单 {{ order.number }} 换货：{{ request.items }}。
propose.problem:
  en: "I'm sorry about this. I'll report a problem with order {{ order.number }}{% if request.items %}: {{ request.items }}{% endif %}{% if request.problem %}, {{ request.problem }}{% endif %}."
  zh: 很抱歉给您添麻烦了。我将为订单 {{ order.number }} 登记问题{% if request.items %}：{{ request.items }}{% endif %}{% if request.problem %}，{{ request.problem }}{% endif %}。
propose.withdraw:
  en: "You'd like to withdraw your {{ request.kind }} request {{ request.reference }} on order {{ order.number }}{% if request.items %}: {{ request.items }}{% endif %}."
  zh: 您要撤销订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }}{% if request.items %}：{{ request.items }}{% endif %}。
propose.add_tracking:
  en: I'll add tracking number {{ typed.number }} to your {{ request.kind }} request {{ request.reference }} on order {{ order.number }}.
  zh: 我将把寄回运单号 {{ typed.number }} 登记到订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }}。
propose.money:
  en: "{% if request.amount %}The refund would be {{ request.amount }}.{% elsif request.extra %}It would cost {{ request.extra }} more.{% else %}Our team will work out the amount.{% endif %}"
  zh: "{% if request.amount %}退款金额为 {{ request.amount }}。{% elsif request.extra %}需补差价 {{ request.extra }}。{% else %}具体金额将由客服核算。{% endif %}"
propose.staff:
  en: Our team will need to review this first.
  zh: 这项申请需要先由客服审核。
propose.copy:
  en: I can't change the order myself, so I'll pass this to our team to do.
  zh: 我无法直接修改订单，会把申请转交客服处理。
propose.ask:
  en: Shall I go ahead?
  zh: 确认提交吗？
propose.unclear:
  en: I need a plain yes or no, so I haven't done anything yet.
  zh: 需要您明确回复“确认”或“不要”，目前还没有做任何操作。
propose.in_doubt:
  en: I asked you two things, so I'd like to be sure before I change anything.
  zh: 刚才问了您两件事，为避免弄错，请再确认一次。
propose.expired:
  en: That was a while ago, so I've checked again.
  zh: 距离上次询问已有一段时间，我重新核对了一遍。
propose.changed:
  en: Something has changed since I asked, so please check it again.
  zh: 订单信息刚刚有变动，请重新核对。

outcome.cancel:
  en: Done. Order {{ order.number }} is cancelled.
  zh: 订单 {{ order.number }} 已为您取消。
outcome.change_address:
  en: Done. The delivery details of order {{ order.number }} are updated.
  zh: 订单 {{ order.number }} 的收货信息已更新。
outcome.change_order:
  en: "Done. Order {{ order.number }} is changed: {{ request.items }}."
  zh: 订单 {{ order.number }} 已修改：{{ request.items }}。
outcome.return:
  en: Your return of {{ request.items }} from order {{ order.number }} is approved. The reference is {{ request.reference }}.
  zh: 订单 {{ order.number }} 中{{ request.items }}的退货申请已通过，申请编号 {{ request.reference }}。
outcome.exchange:
  en: "Your exchange on order {{ order.number }} is approved: {{ request.items }}. The reference is {{ request.reference }}."
  zh: 订单 {{ order.number }} 的换货申请已通过：{{ request.items }}。申请编号 {{ request.reference }}。
outcome.problem:
  en: Our team has accepted your report {{ request.reference }} on order {{ order.number }}.
  zh: 订单 {{ order.number }} 的问题反馈 {{ request.reference }} 已受理。
outcome.send_back:
  en: "{% if policy.return_instructions %}{{ policy.return_instructions }}{% else %}Our team will send you instructions for sending it back.{% endif %} Once it's posted, you can give me the tracking number here."
  zh: "{% if policy.return_instructions %}{{ policy.return_instructions }}{% else %}客服会把寄回方式发给您。{% endif %}寄出后可以把运单号发给我。"
outcome.money:
  en: "{% if request.amount %}The shop will refund {{ request.amount }}.{% else %}Our team will contact you about paying the extra {{ request.extra }}.{% endif %}"
  zh: "{% if request.amount %}店铺将退还 {{ request.amount }}。{% else %}客服会联系您补差价 {{ request.extra }}。{% endif %}"
outcome.pending:
  en: I've sent your {{ request.kind }} request for order {{ order.number }} to our team. Nothing changes until they decide, and I'll tell you here. The reference is {{ request.reference }}.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请已提交客服审核，审核通过前订单不会变动，有结果会在这里通知您。申请编号 {{ request.reference }}。
outcome.copy:
  en: I've passed your {{ request.kind }} request for order {{ order.number }} to our team. The order itself hasn't changed yet. They will do that, and I'll tell you here. The reference is {{ request.reference }}.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请已转交客服。订单本身还没有变动，将由客服操作，有结果会在这里通知您。申请编号 {{ request.reference }}。
outcome.unverified:
  en: I've sent your {{ request.kind }} request for order {{ order.number }} to our team, who will first check that the order is yours. Nothing has changed yet. The reference is {{ request.reference }}.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请已提交，客服会先核实您的身份，目前订单没有变动。申请编号 {{ request.reference }}。
outcome.approved:
  en: Our team has approved your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}, and will carry it out.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已通过，客服将为您办理。
outcome.sending:
  en: I'm sending your {{ request.kind }} request {{ request.reference }} for order {{ order.number }} to the shop's order system. I'll tell you here what it says.
  zh: 正在把订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 提交到店铺的订单系统，有结果会在这里告诉您。
outcome.refused:
  en: I'm sorry, the shop's order system couldn't accept your {{ request.kind }} request {{ request.reference }}. Order {{ order.number }} is {{ order.status }}. Shall I get a person?
  zh: 很抱歉，店铺的订单系统没有受理您的{{ request.kind }}申请 {{ request.reference }}。订单 {{ order.number }} 当前{{ order.status }}。需要为您转人工吗？
outcome.unsent:
  en: I couldn't put your {{ request.kind }} request {{ request.reference }} through, so order {{ order.number }} hasn't been changed. I've passed it to our team, and I'll tell you here.
  zh: 您的{{ request.kind }}申请 {{ request.reference }} 没能提交，订单 {{ order.number }} 尚未修改。已转给客服处理，有结果会在这里告诉您。
outcome.unknown:
  en: I sent your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}, but I can't tell yet whether it went through. Our team will check, and I'll tell you here. There's no need to ask again.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已提交，但暂时无法确认是否生效。客服会核实，有结果会在这里告诉您，无需重复申请。
outcome.done:
  en: Our team has completed your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已处理完毕。
outcome.declined:
  en: I'm sorry, our team has declined your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}.
  zh: 很抱歉，订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 未能通过。
outcome.overtaken:
  en: I'm sorry, order {{ order.number }} was {{ order.status }} before our team could act on your {{ request.kind }} request {{ request.reference }}. I've alerted them.
  zh: 很抱歉，客服还没来得及处理{{ request.kind }}申请 {{ request.reference }}，订单 {{ order.number }} 就{{ order.status }}了。我已提醒客服跟进。
outcome.note:
  en: "They wrote: {{ request.note }}"
  zh: 客服留言：{{ request.note }}
outcome.withdrawn:
  en: Your {{ request.kind }} request {{ request.reference }} on order {{ order.number }} is withdrawn.
  zh: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已撤销。
outcome.tracking_added:
  en: Thank you. Tracking number {{ typed.number }} is on your request {{ request.reference }}.
  zh: 谢谢，运单号 {{ typed.number }} 已登记到申请 {{ request.reference }}。

refuse.shipped:
  en: Order {{ order.number }} has already shipped, so it can't be cancelled or changed. You can return or exchange items, or shall I get a person?
  zh: 订单 {{ order.number }} 已经发货，无法取消或修改。您可以申请退换货，或者需要为您转人工吗？
refuse.window:
  en: Order {{ order.number }} was delivered{% if order.delivered_on %} on {{ order.delivered_on }}{% endif %}, and we take returns and exchanges for {{ policy.return_days }} days. If something is faulty, you can still report it. Shall I get a person?
  zh: 订单 {{ order.number }} 已{% if order.delivered_on %}于 {{ order.delivered_on }} {% endif %}签收，超过了 {{ policy.return_days }} 天的退换期限。如有质量问题仍可反馈。需要为您转人工吗？
refuse.final_sale:
  en: That item in order {{ order.number }} was a final sale, so it can't be returned or exchanged. If it is faulty, you can still report it. Shall I get a person?
  zh: 订单 {{ order.number }} 中的这件商品属于特价商品，不支持退换。如有质量问题仍可反馈。需要为您转人工吗？
refuse.other:
  en: "I'm sorry, I can't do that for order {{ order.number }}. {{ rule.why | default: 'The shop’s policy does not allow it.' }} Shall I get a person?"
  zh: "很抱歉，订单 {{ order.number }} 无法办理这项申请。{{ rule.why | default: '店铺规定不支持此操作。' }}需要为您转人工吗？"
refuse.stale:
  en: My record of order {{ order.number }} is from {{ order.as_of }}, too old for me to decide this. Shall I get a person to check?
  zh: 订单 {{ order.number }} 的信息截至 {{ order.as_of }}，可能已经过时，我无法据此判断。需要转人工核实吗？
refuse.closed:
  en: Order {{ order.number }} is already {{ order.status }}. Would you like to see where its refund stands?
  zh: 订单 {{ order.number }} {{ order.status }}，无需再操作。要查看退款进度吗？
refuse.not_shipped:
  en: Order {{ order.number }} hasn't shipped, so there is nothing to send back. Would you like to cancel it instead?
  zh: 订单 {{ order.number }} 还没有发货，无需退货。要改为取消订单吗？
refuse.already_requested:
  en: There is already an open request on order {{ order.number }} that covers this. Would you like to see where it stands?
  zh: 订单 {{ order.number }} 已有相关申请正在处理。要查看进度吗？
refuse.already_returned:
  en: That is already covered by a return, exchange or refund on order {{ order.number }}. Would you like to see where it stands?
  zh: 订单 {{ order.number }} 的这些商品已经申请过退换或退款。要查看进度吗？
refuse.out_of_stock:
  en: I'm sorry, that has just sold out, so order {{ order.number }} is unchanged. Shall I get a person?
  zh: 很抱歉，这一款刚刚售罄，订单 {{ order.number }} 没有变动。需要为您转人工吗？
refuse.nothing_to_change:
  en: Order {{ order.number }} already has those delivery details, so there is nothing to change.
  zh: 订单 {{ order.number }} 的收货信息本来就是这样，无需修改。
refuse.no_request:
  en: I don't see an open request on order {{ order.number }} that I can do that for. Shall I get a person?
  zh: 订单 {{ order.number }} 没有可以这样处理的申请。需要为您转人工吗？
refuse.cannot:
  en: I can't do that for order {{ order.number }} myself. Shall I get a person?
  zh: 订单 {{ order.number }} 的这项操作我无法办理。需要为您转人工吗？

refund.request:
  en: "Your {{ request.kind }} request {{ request.reference }} on order {{ order.number }}{% if request.items %} ({{ request.items }}){% endif %} is {{ request.status }}{% if request.amount %}, for {{ request.amount }}{% endif %}.{% if request.tracking_number %} Your parcel's tracking number is {{ request.tracking_number }}.{% endif %}"
  zh: "订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }}{% if request.items %}（{{ request.items }}）{% endif %}{{ request.status }}{% if request.amount %}，金额 {{ request.amount }}{% endif %}。{% if request.tracking_number %}寄回运单号 {{ request.tracking_number }}。{% endif %}"
refund.on_record:
  en: The shop refunded {{ refund.amount }} for order {{ order.number }}{% if refund.on %} on {{ refund.on }}{% endif %}.
  zh: 订单 {{ order.number }} {% if refund.on %}于 {{ refund.on }} {% endif %}已退款 {{ refund.amount }}。
refund.none:
  en: I see no refund on record for order {{ order.number }} so far.
  zh: 目前还没有查到订单 {{ order.number }} 的退款记录。
refund.no_more:
  en: I see no other refund on record so far.
  zh: 目前还没有查到其他退款记录。

product.which:
  en: Which product do you mean?
  zh: 请问是哪件商品？
product.not_found:
  en: I can't find that in our catalogue. Shall I get a person to help?
  zh: 没有找到这件商品。需要为您转人工吗？
product.price:
  en: "{{ product.name }} costs {% if product.top_price %}from {{ product.price }} to {{ product.top_price }}{% else %}{{ product.price }}{% endif %}."
  zh: "{{ product.name }}的价格是 {{ product.price }}{% if product.top_price %} 至 {{ product.top_price }}{% endif %}。"
product.about:
  en: "{{ product.name }}{% if product.price %}, {% if product.top_price %}from {% endif %}{{ product.price }}{% endif %}. {{ product.description }}{% if product.options %} It comes in {{ product.options }}.{% endif %}{% if product.url %} More here: {{ product.url }}{% endif %}\nThat's all the catalogue tells me. Shall I get a person for more?"
  zh: "{{ product.name }}{% if product.price %}，{{ product.price }}{% if product.top_price %} 起{% endif %}{% endif %}。{{ product.description }}{% if product.options %}可选：{{ product.options }}。{% endif %}{% if product.url %}详情：{{ product.url }}{% endif %}\n商品资料就是这些。想了解更多，需要为您转人工吗？"
stock.available:
  en: "{{ product.name }} is in stock{% if product.in_stock %} in {{ product.in_stock }}{% endif %}.{% if product.sold_out %} Sold out: {{ product.sold_out }}.{% endif %}"
  zh: "{{ product.name }}有货{% if product.in_stock %}：{{ product.in_stock }}{% endif %}。{% if product.sold_out %}暂时缺货：{{ product.sold_out }}。{% endif %}"
stock.sold_out:
  en: "{{ product.name }} is out of stock, and I have no restock date. Shall I get a person to find out?"
  zh: "{{ product.name }}目前缺货，我这里没有补货时间。需要转人工帮您问问吗？"
stock.unknown:
  en: I can't see the stock of {{ product.name }}. Shall I get a person to check?
  zh: 我查不到{{ product.name }}的库存。需要转人工帮您确认吗？
stock.stale:
  en: My stock figures for {{ product.name }} are from {{ product.as_of }}, too old to rely on. Shall I get a person to check?
  zh: "{{ product.name }}的库存信息截至 {{ product.as_of }}，可能已经变化。需要转人工帮您确认吗？"
faq.which:
  en: Is your question about this?
  zh: 您想问的是这个吗？
faq.no_answer:
  en: I don't have the shop's answer to that. Shall I pass your question to our team?
  zh: 这个问题我没有确切的答案。需要转给人工客服吗？

person.offer:
  en: I don't seem to be getting this right. Shall I get a person?
  zh: 看来我没能帮上忙。需要为您转人工吗？
person.hint:
  en: If it's easier, a person can help with this.
  zh: 如果不方便，也可以转人工处理。
person.cannot_do:
  en: I can't do that myself, so I've passed it to our team.
  zh: 这件事我无法直接办理，已经转交人工客服。
person.urgent:
  en: This needs a person, so I've passed it to our team as urgent.
  zh: 这件事需要人工处理，我已加急转交客服。
person.coming:
  en: I've asked our team to join this chat. They can see it all, so you won't need to repeat yourself. Your reference is {{ ticket.reference }}.
  zh: 正在为您转接人工客服，客服能看到之前的对话，无需重复。工单编号 {{ ticket.reference }}。
person.away:
  en: Nobody from our team is available right now. They have your message and will get back to you. Your reference is {{ ticket.reference }}.
  zh: 人工客服暂时不在线，您的留言已记录，客服会尽快回复。工单编号 {{ ticket.reference }}。
person.ask_contact:
  en: Which email or phone number can they reach you on?
  zh: 请留下手机号或邮箱，方便客服联系您。
person.whose_contact:
  en: Should our team reach you at {{ contact.given }}?
  zh: 需要客服通过 {{ contact.given }} 联系您吗？
person.contact_read_back:
  en: I've noted {{ contact.given }}. If that's wrong, just send me the right one.
  zh: 已记下您的联系方式：{{ contact.given }}。如果有误，直接发正确的给我就行。
person.contact_dropped:
  en: I've removed it.
  zh: 好的，已删除这个联系方式。
person.link_only:
  en: From this link you can write to our team. To use the assistant, please open the chat on our site.
  zh: 通过这个链接只能给人工客服留言。如需使用智能助手，请到店铺网站打开对话。
person.contact_kept:
  en: Thank you. Our team will reach you there.
  zh: 谢谢，客服会通过这个方式联系您。
person.resolved:
  en: Our team has closed this chat. I'm here if you need anything else.
  zh: 本次人工服务已结束。如果还有其他问题，可以随时问我。
person.resumed:
  en: You're back with the assistant. What can I do for you?
  zh: 已为您切换回智能助手，请问还需要什么帮助？

mail.code_subject:
  en: Your confirmation code{% if policy.shop_name %} for {{ policy.shop_name }}{% endif %}
  zh: "{{ policy.shop_name }}验证码"
mail.code_body:
  en: "Your code is {{ code.digits }}. Type it in the chat within ten minutes.\n\nIf you didn't ask for it, share it with nobody. Nothing changes without it."
  zh: "您的验证码是 {{ code.digits }}，请在十分钟内在聊天窗口输入。\n\n如果不是您本人操作，请勿告诉他人。没有验证码，订单不会被修改。"
mail.change_subject:
  en: About your order {{ order.number }}
  zh: 关于您的订单 {{ order.number }}
mail.unread_subject:
  en: A reply from {% if policy.shop_name %}{{ policy.shop_name }}{% else %}our team{% endif %}
  zh: "{{ policy.shop_name }}客服给您的回复"
mail.unread_opening:
  en: "We wrote to you in the chat after you had left:"
  zh: 您离开后，我们在对话中给您留了言：
mail.unread_news:
  en: There is news about your request. To read it, please open the chat on our site.
  zh: 您的申请有新进展，请到店铺网站打开对话查看。
mail.unread_link:
  en: "To answer, go back to the chat: {{ chat.link }}"
  zh: 如需回复，请回到对话：{{ chat.link }}
mail.change_footer:
  en: If you didn't ask for this, please contact us at once.
  zh: 如果不是您本人操作，请立即联系我们。

button.yes: {en: "Yes, go ahead", zh: 确认}
button.no: {en: "No", zh: 不要}
button.person: {en: Talk to a person, zh: 转人工}
button.resume: {en: Carry on with the assistant, zh: 继续使用智能助手}
button.my_contact: {en: "Yes, reach me there", zh: 是的，用这个联系我}
button.resend: {en: Send a new code, zh: 重新发送}
button.no_number: {en: I don't have the number, zh: 我没有订单号}
button.all_items: {en: All of them, zh: 全部}
button.order:
  en: "{{ order.number }}{% if order.items %} · {{ order.items | truncate: 40 }}{% endif %} · {{ order.status }}"
  zh: "{{ order.number }}{% if order.items %} · {{ order.items | truncate: 20 }}{% endif %} · {{ order.status }}"
button.not_needed: {en: No longer needed, zh: 不需要了}
button.does_not_fit: {en: Doesn't fit, zh: 尺码不合适}
button.not_as_expected: {en: Not as I expected, zh: 与预期不符}
button.damaged: {en: Damaged or faulty, zh: 破损或质量问题}
button.wrong: {en: Wrong item, zh: 发错商品}
button.missing: {en: Something is missing, zh: 少发漏发}
button.never_came: {en: It never came, zh: 没有收到包裹}
button.order_status: {en: Track an order, zh: 查订单}
button.order_problem: {en: Report a problem, zh: 反馈商品问题}
button.cancel_order: {en: Cancel an order, zh: 取消订单}
button.change_address: {en: Change the address, zh: 修改收货信息}
button.change_order: {en: Change an item, zh: 修改商品}
button.return_refund: {en: Return something, zh: 退货退款}
button.exchange: {en: Exchange something, zh: 换货}
button.refund_status: {en: Check a refund or request, zh: 查退款或申请进度}
button.withdraw: {en: Withdraw the request, zh: 撤销申请}
button.stock: {en: Check stock, zh: 查库存}
button.product_question: {en: Ask about a product, zh: 咨询商品}
button.faq: {en: "Shipping, payment and policies", zh: 配送、支付与店铺政策}
button.human: {en: Talk to our team, zh: 联系人工客服}

widget.title: {en: Customer service, zh: 在线客服}
widget.welcome:
  en: Hello! I can track an order, change or return it, and answer questions about our products.
  zh: 您好！我可以帮您查订单、改订单、办理退换货，也能解答商品问题。
widget.suggestions:
  en: |-
    Where is my order?
    I want to return something
    Talk to a person
  zh: |-
    我的订单到哪了？
    我要退货
    转人工
widget.open: {en: Open the chat, zh: 打开客服对话}
widget.close: {en: Close the chat, zh: 收起对话}
widget.unread: {en: unread, zh: 未读}
widget.end: {en: End chat, zh: 结束对话}
widget.with_assistant: {en: Automated assistant, zh: 智能助手为您服务}
widget.waiting_for_staff: {en: Waiting for our team, zh: 等待人工客服}
widget.with_staff: {en: You're talking to our team, zh: 人工客服为您服务}
widget.messages: {en: Conversation, zh: 对话记录}
widget.from_shopper: {en: You, zh: 您}
widget.from_assistant: {en: Assistant, zh: 智能助手}
widget.from_staff: {en: Our team, zh: 人工客服}
widget.typing: {en: Writing a reply, zh: 正在回复}
widget.placeholder: {en: Write a message, zh: 请输入您的问题}
widget.send: {en: Send, zh: 发送}
widget.too_long: {en: That is too long for one message. Please send it in parts., zh: 内容太长了，请分几条发送。}
widget.offline: {en: Connection lost. Reconnecting…, zh: 连接已断开，正在重连…}
widget.not_sent: {en: This may not have arrived., zh: 可能没有发送成功。}
widget.resend: {en: Try again, zh: 重试}
widget.discard: {en: Remove, zh: 删除}
widget.failed: {en: That didn't work. Please try again., zh: 操作没有成功，请重试。}
widget.signed_out: {en: Your sign-in has expired. Reload the page to see your orders., zh: 登录已过期，请刷新页面后再查看订单。}
widget.link_expired: {en: This link no longer works. Please use the chat on our site., zh: 链接已失效，请到店铺网站联系客服。}
widget.attach: {en: Attach a photo, zh: 上传照片}
widget.photo: {en: Your photo, zh: 您上传的照片}
widget.photo_sending: {en: Sending your photo…, zh: 正在上传照片…}
widget.photo_too_large: {en: That photo is too large. Please send a smaller one., zh: 照片太大了，请换一张小一些的。}
widget.photo_unreadable: {en: "Please send a JPEG, PNG or WebP photo.", zh: 请上传 JPEG、PNG 或 WebP 格式的照片。}
widget.photo_too_many: {en: This chat can't take any more photos., zh: 本次对话的照片数量已达上限。}
widget.rate: {en: "How did we do?", zh: 请为本次服务评分}
widget.rate_comment: {en: "Anything to add? (optional)", zh: 还有什么想说的？（选填）}
widget.rate_skip: {en: Skip, zh: 跳过}
widget.rate_thanks: {en: Thank you for your feedback., zh: 感谢您的评价。}

word.unpaid: {en: unpaid, zh: 待付款}
word.paid: {en: not yet shipped, zh: 待发货}
word.packing: {en: being packed, zh: 打包中}
word.on_hold: {en: on hold, zh: 暂缓处理}
word.partly_shipped: {en: partly shipped, zh: 部分发货}
word.shipped: {en: shipped, zh: 已发货}
word.delivered: {en: delivered, zh: 已签收}
word.cancelled: {en: cancelled, zh: 已取消}
word.refunded: {en: refunded, zh: 已退款}
word.cancel: {en: cancellation, zh: 取消}
word.change_address: {en: address change, zh: 改地址}
word.change_order: {en: item change, zh: 改商品}
word.return: {en: return, zh: 退货}
word.exchange: {en: exchange, zh: 换货}
word.problem: {en: support, zh: 售后}
word.pending: {en: waiting for our team, zh: 正在等待客服处理}
word.approved: {en: approved, zh: 已通过}
word.done: {en: complete, zh: 已处理完毕}
word.declined: {en: declined, zh: 未通过}
word.withdrawn: {en: withdrawn, zh: 已撤销}
word.damaged: {en: damaged or faulty, zh: 破损或质量问题}
word.wrong: {en: not what was ordered, zh: 发错商品}
word.missing: {en: missing, zh: 少发漏发}
word.never_came: {en: never arrived, zh: 没有收到}
