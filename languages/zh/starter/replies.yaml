talk.greeting: 您好！我可以帮您查订单、改订单、办理退换货，也能解答商品问题。请问需要什么帮助？
talk.thanks: 不客气，还有其他需要随时找我。
talk.goodbye: 再见，感谢您的光临。
talk.ok: 好的，有需要随时告诉我。
talk.unsure: 我不太确定您的意思，是下面这些吗？
talk.out_of_scope: 抱歉，这个我帮不上忙。我可以帮您处理这些：
talk.not_caught: 抱歉，我没看明白。
talk.nothing_changed: 好的，没有做任何改动。
talk.old_button: 这个按钮已经失效，我没有做任何操作。
talk.working: 请稍等，正在为您查询。
talk.notice: "{{ notice.text }}"

error.reply: 抱歉，我这边出了点问题。请再试一次，或者转人工客服。
error.unanswered: 抱歉，我这边出了点问题，没能处理您的消息，已经转交人工客服。
error.unavailable: 暂时连不上店铺的订单系统，没能查询或修改。您可以稍后再试，或者需要为您转人工吗？

order.which: 请问是哪个订单？可以直接点选，也可以输入订单号。
order.none_fits: 最近的订单里没有找到符合的，刚下的订单可能还没显示。是下面这些吗？也可以输入订单号。
order.ask_number: 请告诉我订单号，可以在下单通知里找到。
order.none_on_account: 您的账户下暂时没有订单，刚下的订单可能还没显示。如果有订单号，请发给我。

guest.ask_contact: 为保护订单 {{ typed.number }} 的隐私，请提供下单时使用的手机号或邮箱。
guest.not_on_account: 您的账户下没有找到订单 {{ typed.number }}，刚下的订单可能还没显示。如果是未登录时下的单，请提供当时使用的手机号或邮箱。
guest.no_match: 没有找到与这些信息相符的订单 {{ typed.number }}，刚下的订单可能还没显示。请核对订单号和手机号（或邮箱）后再发给我。
guest.too_many: 尝试次数过多，暂时无法继续查询。需要为您转人工吗？
guest.ask_email: 没关系，请告诉我下单时使用的邮箱，我会发送验证码。
guest.needs_staff: 没有订单号我查不到，不过人工客服可以帮您找。需要为您转人工吗？

code.sent: 还差最后一步：六位验证码正在发往这个订单的邮箱，请在十分钟内输入。
code.sent_if_known: 如果该邮箱在本店下过单，将会收到六位验证码，请在十分钟内输入。
code.ask: 请输入邮件里的六位验证码。
code.wrong: 验证码不对，请核对邮件后再试。
code.expired: 验证码已过期，可以重新发送。
code.failed: 验证码仍然不对，本次操作已结束，没有做任何改动。需要为您转人工吗？
code.too_many: 验证码发送次数已达上限，没有做任何改动。需要为您转人工吗？
code.not_sent: 验证码邮件没能发出，订单没有任何改动。您可以让我重新发送，或者转人工。

status.unpaid: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}还未付款{% if order.total %}，应付 {{ order.total }}{% endif %}。{% if order.pay_url %}付款链接：{{ order.pay_url }}{% endif %}"
status.paid: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已付款{% if order.total %} {{ order.total }}{% endif %}，还没有发货。{% if order.ships_by %}承诺在 {{ order.ships_by }} 前发货。{% endif %}"
status.packing: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}正在打包。{% if order.ships_by %}承诺在 {{ order.ships_by }} 前发货。{% endif %}"
status.on_hold: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}目前暂缓处理，还没有发货。"
status.partly_shipped: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已部分发货。"
status.shipped: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已发货。"
status.delivered: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已{% if order.delivered_on %}于 {{ order.delivered_on }} {% endif %}签收。"
status.cancelled: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已取消。"
status.refunded: "订单 {{ order.number }}{% if order.items %}（{{ order.items }}）{% endif %}已退款。"
status.parcel: "{% if shipment.items %}{{ shipment.items }}：{% else %}包裹{% endif %}{% if shipment.shipped_on %}于 {{ shipment.shipped_on }} {% endif %}{% if shipment.carrier %}由{{ shipment.carrier }}{% endif %}寄出{% if shipment.tracking_number %}，运单号 {{ shipment.tracking_number }}{% endif %}{% if shipment.delivered_on %}，{{ shipment.delivered_on }} 签收{% endif %}。"
status.parcel_event: "最新物流{% if event.on %}（{{ event.on }} {{ event.time }}）{% endif %}：{{ event.text }}{% if event.place %}，{{ event.place }}{% endif %}"
status.parcel_link: "可在快递公司官网查询：{{ link.url }}"
status.to_come: 还未发出：{{ rest.items }}。
status.note: 店铺说明：{{ order.note }}
status.open_request: 您的{{ request.kind }}申请 {{ request.reference }} {{ request.status }}。
status.as_of: 以上信息截至 {{ order.as_of }}。
status.late: 很抱歉让您久等了。需要转人工帮您催一下吗？
status.person: 人工客服可以提供更多信息，需要为您转接吗？
status.stale: 之后可能已有新进展，需要转人工帮您核实吗？

items.which: 是订单 {{ order.number }} 里的哪些商品？

variant.which: 想把{{ item.name }}换成哪一款？
variant.sold_out: 抱歉，{{ item.name }}目前缺货。
variant.none: "{{ item.name }}目前没有其他有货的款式可换。需要为您转人工吗？"

reason.ask: 请问退货原因是什么？直接说就可以。

problem.ask: 很抱歉给您添麻烦了，请问遇到了什么问题？

address.ask_address: 请告诉我订单 {{ order.number }} 的新收货地址，包括省市区和门牌号。
address.ask_name: 订单 {{ order.number }} 的新收件人是谁？
address.ask_phone: 订单 {{ order.number }} 的新联系电话是多少？
address.fragment: 为避免寄错，请把完整的新地址发给我，包括省市区、街道和门牌号。

propose.cancel: 您要取消订单 {{ order.number }}{% if request.items %}：{{ request.items }}{% endif %}。
propose.change_address: 您要修改订单 {{ order.number }} 的收货信息。
propose.new_name: 收件人：{% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}
propose.new_phone: 电话：{% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}
propose.new_address: 地址：{% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}
propose.change_order: 您要修改订单 {{ order.number }}：{{ request.items }}。
propose.return: 您要退回订单 {{ order.number }} 中的{{ request.items }}。{% if request.reason %}原因：“{{ request.reason }}”{% endif %}
propose.exchange: 您要为订单 {{ order.number }} 换货：{{ request.items }}。
propose.problem: 很抱歉给您添麻烦了。我将为订单 {{ order.number }} 登记问题{% if request.items %}：{{ request.items }}{% endif %}{% if request.problem %}，{{ request.problem }}{% endif %}。
propose.withdraw: 您要撤销订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }}{% if request.items %}：{{ request.items }}{% endif %}。
propose.add_tracking: 我将把寄回运单号 {{ typed.number }} 登记到订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }}。
propose.money: "{% if request.amount %}退款金额为 {{ request.amount }}。{% elsif request.extra %}需补差价 {{ request.extra }}。{% else %}具体金额将由客服核算。{% endif %}"
propose.staff: 这项申请需要先由客服审核。
propose.copy: 我无法直接修改订单，会把申请转交客服处理。
propose.ask: 确认提交吗？
propose.unclear: 需要您明确回复“确认”或“不要”，目前还没有做任何操作。
propose.in_doubt: 刚才问了您两件事，为避免弄错，请再确认一次。
propose.expired: 距离上次询问已有一段时间，我重新核对了一遍。
propose.changed: 订单信息刚刚有变动，请重新核对。

outcome.cancel: 订单 {{ order.number }} 已为您取消。
outcome.change_address: 订单 {{ order.number }} 的收货信息已更新。
outcome.change_order: 订单 {{ order.number }} 已修改：{{ request.items }}。
outcome.return: 订单 {{ order.number }} 中{{ request.items }}的退货申请已通过，申请编号 {{ request.reference }}。
outcome.exchange: 订单 {{ order.number }} 的换货申请已通过：{{ request.items }}。申请编号 {{ request.reference }}。
outcome.problem: 订单 {{ order.number }} 的问题反馈 {{ request.reference }} 已受理。
outcome.send_back: "{% if policy.return_instructions %}{{ policy.return_instructions }}{% else %}客服会把寄回方式发给您。{% endif %}寄出后可以把运单号发给我。"
outcome.money: "{% if request.amount %}店铺将退还 {{ request.amount }}。{% else %}客服会联系您补差价 {{ request.extra }}。{% endif %}"
outcome.pending: 订单 {{ order.number }} 的{{ request.kind }}申请已提交客服审核，审核通过前订单不会变动，有结果会在这里通知您。申请编号 {{ request.reference }}。
outcome.copy: 订单 {{ order.number }} 的{{ request.kind }}申请已转交客服。订单本身还没有变动，将由客服操作，有结果会在这里通知您。申请编号 {{ request.reference }}。
outcome.unverified: 订单 {{ order.number }} 的{{ request.kind }}申请已提交，客服会先核实您的身份，目前订单没有变动。申请编号 {{ request.reference }}。
outcome.approved: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已通过，客服将为您办理。
outcome.sending: 正在把订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 提交到店铺的订单系统，有结果会在这里告诉您。
outcome.refused: 很抱歉，店铺的订单系统没有受理您的{{ request.kind }}申请 {{ request.reference }}。订单 {{ order.number }} 当前{{ order.status }}。需要为您转人工吗？
outcome.unsent: 您的{{ request.kind }}申请 {{ request.reference }} 没能提交，订单 {{ order.number }} 尚未修改。已转给客服处理，有结果会在这里告诉您。
outcome.unknown: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已提交，但暂时无法确认是否生效。客服会核实，有结果会在这里告诉您，无需重复申请。
outcome.done: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已处理完毕。
outcome.declined: 很抱歉，订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 未能通过。
outcome.overtaken: 很抱歉，客服还没来得及处理{{ request.kind }}申请 {{ request.reference }}，订单 {{ order.number }} 就{{ order.status }}了。我已提醒客服跟进。
outcome.note: 客服留言：{{ request.note }}
outcome.withdrawn: 订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }} 已撤销。
outcome.tracking_added: 谢谢，运单号 {{ typed.number }} 已登记到申请 {{ request.reference }}。

refuse.shipped: 订单 {{ order.number }} 已经发货，无法取消或修改。您可以申请退换货，或者需要为您转人工吗？
refuse.window: 订单 {{ order.number }} 已{% if order.delivered_on %}于 {{ order.delivered_on }} {% endif %}签收，超过了 {{ policy.return_days }} 天的退换期限。如有质量问题仍可反馈。需要为您转人工吗？
refuse.final_sale: 订单 {{ order.number }} 中的这件商品属于特价商品，不支持退换。如有质量问题仍可反馈。需要为您转人工吗？
refuse.other: "很抱歉，订单 {{ order.number }} 无法办理这项申请。{{ rule.why | default: '店铺规定不支持此操作。' }}需要为您转人工吗？"
refuse.stale: 订单 {{ order.number }} 的信息截至 {{ order.as_of }}，可能已经过时，我无法据此判断。需要转人工核实吗？
refuse.closed: 订单 {{ order.number }} {{ order.status }}，无需再操作。要查看退款进度吗？
refuse.not_shipped: 订单 {{ order.number }} 还没有发货，无需退货。要改为取消订单吗？
refuse.already_requested: 订单 {{ order.number }} 已有相关申请正在处理。要查看进度吗？
refuse.already_returned: 订单 {{ order.number }} 的这些商品已经申请过退换或退款。要查看进度吗？
refuse.out_of_stock: 很抱歉，这一款刚刚售罄，订单 {{ order.number }} 没有变动。需要为您转人工吗？
refuse.nothing_to_change: 订单 {{ order.number }} 的收货信息本来就是这样，无需修改。
refuse.no_request: 订单 {{ order.number }} 没有可以这样处理的申请。需要为您转人工吗？
refuse.cannot: 订单 {{ order.number }} 的这项操作我无法办理。需要为您转人工吗？

refund.request: "订单 {{ order.number }} 的{{ request.kind }}申请 {{ request.reference }}{% if request.items %}（{{ request.items }}）{% endif %}{{ request.status }}{% if request.amount %}，金额 {{ request.amount }}{% endif %}。{% if request.tracking_number %}寄回运单号 {{ request.tracking_number }}。{% endif %}"
refund.on_record: 订单 {{ order.number }} {% if refund.on %}于 {{ refund.on }} {% endif %}已退款 {{ refund.amount }}。
refund.none: 目前还没有查到订单 {{ order.number }} 的退款记录。
refund.no_more: 目前还没有查到其他退款记录。

product.which: 请问是哪件商品？
product.not_found: 没有找到这件商品。需要为您转人工吗？
product.price: "{{ product.name }}的价格是 {{ product.price }}{% if product.top_price %} 至 {{ product.top_price }}{% endif %}。"
product.about: "{{ product.name }}{% if product.price %}，{{ product.price }}{% if product.top_price %} 起{% endif %}{% endif %}。{{ product.description }}{% if product.options %}可选：{{ product.options }}。{% endif %}{% if product.url %}详情：{{ product.url }}{% endif %}\n商品资料就是这些。想了解更多，需要为您转人工吗？"

stock.available: "{{ product.name }}有货{% if product.in_stock %}：{{ product.in_stock }}{% endif %}。{% if product.sold_out %}暂时缺货：{{ product.sold_out }}。{% endif %}"
stock.sold_out: "{{ product.name }}目前缺货，我这里没有补货时间。需要转人工帮您问问吗？"
stock.unknown: 我查不到{{ product.name }}的库存。需要转人工帮您确认吗？
stock.stale: "{{ product.name }}的库存信息截至 {{ product.as_of }}，可能已经变化。需要转人工帮您确认吗？"

faq.which: 您想问的是这个吗？
faq.no_answer: 这个问题我没有确切的答案。需要转给人工客服吗？

person.offer: 看来我没能帮上忙。需要为您转人工吗？
person.hint: 如果不方便，也可以转人工处理。
person.cannot_do: 这件事我无法直接办理，已经转交人工客服。
person.urgent: 这件事需要人工处理，我已加急转交客服。
person.coming: 正在为您转接人工客服，客服能看到之前的对话，无需重复。工单编号 {{ ticket.reference }}。
person.away: 人工客服暂时不在线，您的留言已记录，客服会尽快回复。工单编号 {{ ticket.reference }}。
person.ask_contact: 请留下手机号或邮箱，方便客服联系您。
person.whose_contact: 需要客服通过 {{ contact.given }} 联系您吗？
person.contact_read_back: 已记下您的联系方式：{{ contact.given }}。如果有误，直接发正确的给我就行。
person.contact_dropped: 好的，已删除这个联系方式。
person.link_only: 通过这个链接只能给人工客服留言。如需使用智能助手，请到店铺网站打开对话。
person.contact_kept: 谢谢，客服会通过这个方式联系您。
person.resumed: 已为您切换回智能助手，请问还需要什么帮助？
person.resolved: 本次人工服务已结束。如果还有其他问题，可以随时问我。

mail.code_subject: "{{ policy.shop_name }}验证码"
mail.code_body: "您的验证码是 {{ code.digits }}，请在十分钟内在聊天窗口输入。\n\n如果不是您本人操作，请勿告诉他人。没有验证码，订单不会被修改。"
mail.change_subject: 关于您的订单 {{ order.number }}
mail.change_footer: 如果不是您本人操作，请立即联系我们。
mail.unread_subject: "{{ policy.shop_name }}客服给您的回复"
mail.unread_opening: 您离开后，我们在对话中给您留了言：
mail.unread_news: 您的申请有新进展，请到店铺网站打开对话查看。
mail.unread_link: 如需回复，请回到对话：{{ chat.link }}

button.order: "{{ order.number }}{% if order.items %} · {{ order.items | truncate: 20 }}{% endif %} · {{ order.status }}"
button.yes: 确认
button.no: 不要
button.person: 转人工
button.resume: 继续使用智能助手
button.my_contact: 是的，用这个联系我
button.resend: 重新发送
button.no_number: 我没有订单号
button.all_items: 全部
button.not_needed: 不需要了
button.does_not_fit: 尺码不合适
button.not_as_expected: 与预期不符
button.damaged: 破损或质量问题
button.wrong: 发错商品
button.missing: 少发漏发
button.never_came: 没有收到包裹
button.order_status: 查订单
button.order_problem: 反馈商品问题
button.cancel_order: 取消订单
button.change_address: 修改收货信息
button.change_order: 修改商品
button.return_refund: 退货退款
button.exchange: 换货
button.refund_status: 查退款或申请进度
button.withdraw: 撤销申请
button.stock: 查库存
button.product_question: 咨询商品
button.faq: 配送、支付与店铺政策
button.human: 联系人工客服

widget.title: 在线客服
widget.welcome: 您好！我可以帮您查订单、改订单、办理退换货，也能解答商品问题。
widget.suggestions: |-
  我的订单到哪了？
  我要退货
  转人工
widget.open: 打开客服对话
widget.close: 收起对话
widget.unread: 未读
widget.end: 结束对话
widget.with_assistant: 智能助手为您服务
widget.waiting_for_staff: 等待人工客服
widget.with_staff: 人工客服为您服务
widget.messages: 对话记录
widget.from_shopper: 您
widget.from_assistant: 智能助手
widget.from_staff: 人工客服
widget.typing: 正在回复
widget.placeholder: 请输入您的问题
widget.send: 发送
widget.too_long: 内容太长了，请分几条发送。
widget.offline: 连接已断开，正在重连…
widget.not_sent: 可能没有发送成功。
widget.resend: 重试
widget.discard: 删除
widget.failed: 操作没有成功，请重试。
widget.signed_out: 登录已过期，请刷新页面后再查看订单。
widget.link_expired: 链接已失效，请到店铺网站联系客服。
widget.attach: 上传照片
widget.photo: 您上传的照片
widget.photo_sending: 正在上传照片…
widget.photo_too_large: 照片太大了，请换一张小一些的。
widget.photo_unreadable: 请上传 JPEG、PNG 或 WebP 格式的照片。
widget.photo_too_many: 本次对话的照片数量已达上限。
widget.rate: 请为本次服务评分
widget.rate_comment: 还有什么想说的？（选填）
widget.rate_skip: 跳过
widget.rate_thanks: 感谢您的评价。

word.unpaid: 待付款
word.paid: 待发货
word.packing: 打包中
word.on_hold: 暂缓处理
word.partly_shipped: 部分发货
word.shipped: 已发货
word.delivered: 已签收
word.cancelled: 已取消
word.refunded: 已退款
word.cancel: 取消
word.change_address: 改地址
word.change_order: 改商品
word.return: 退货
word.exchange: 换货
word.problem: 售后
word.pending: 正在等待客服处理
word.approved: 已通过
word.done: 已处理完毕
word.declined: 未通过
word.withdrawn: 已撤销
word.damaged: 破损或质量问题
word.wrong: 发错商品
word.missing: 少发漏发
word.never_came: 没有收到
