talk.greeting: Hello! I can track an order, change or return it, and answer questions about our products. What do you need?
talk.thanks: You're welcome. Is there anything else I can do?
talk.goodbye: Goodbye, and thanks for shopping with us.
talk.ok: All right. Tell me if you need anything else.
talk.unsure: I'm not sure I understood. Is it one of these?
talk.out_of_scope: Sorry, that's not something I can help with. Here is what I can do.
talk.not_caught: Sorry, I didn't catch that.
talk.nothing_changed: No problem. I haven't changed anything.
talk.old_button: That button is no longer active, so I did nothing.
talk.working: One moment, I'm checking.
talk.notice: "{{ notice.text }}"

error.reply: Sorry, something went wrong on my side. Please try again, or ask for a person.
error.unanswered: Sorry, something went wrong on my side and I couldn't answer that. I've passed it to our team.
error.unavailable: I can't reach the shop's order system right now, so I couldn't check or change anything. Try again in a moment, or shall I get a person?

order.which: Which order do you mean? Pick one, or type its number.
order.none_fits: I don't see a recent order like that. A very new one may not show yet. Is it one of these? You can also type its number.
order.ask_number: What is the order number? It's in your confirmation message.
order.none_on_account: I don't see any orders on your account. A very recent one may not show yet. If you have an order number, please type it.

guest.ask_contact: To keep order {{ typed.number }} private, please give me the email or phone number it was placed with.
guest.not_on_account: I don't see order {{ typed.number }} on your account, though a very recent order may not show yet. If it was placed as a guest, give me the email or phone number used.
guest.no_match: I can't find order {{ typed.number }} with those details. A very recent order may not show yet. Please check the number and the email or phone, and send either again.
guest.too_many: That's too many tries, so I can't look this up for a while. Shall I get a person to help?
guest.ask_email: No problem. Give me the email you ordered with, and I'll send a code there.
guest.needs_staff: I can't look up an order without its number, but our team can. Shall I get a person?

code.sent: One last step. I'm sending a six-digit code to the email on this order. Type it here within ten minutes.
code.sent_if_known: If that address has an order with us, a six-digit code is on its way to it. Type it here within ten minutes.
code.ask: Please type the six-digit code from the email.
code.wrong: That code isn't right. Please check the email and try again.
code.expired: That code has expired. I can send you a new one.
code.failed: That code isn't right either, so I've stopped and changed nothing. Shall I get a person?
code.too_many: I can't send any more codes for now, and I've changed nothing. Shall I get a person?
code.not_sent: I couldn't send the email with your code, so nothing has changed. You can ask me to send it again, or ask for a person.

status.unpaid: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is waiting for payment{% if order.total %} of {{ order.total }}{% endif %}.{% if order.pay_url %} You can pay here: {{ order.pay_url }}{% endif %}"
status.paid: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is paid{% if order.total %}, {{ order.total }} in all,{% endif %} and hasn't shipped yet.{% if order.ships_by %} It is due to ship by {{ order.ships_by }}.{% endif %}"
status.packing: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is being packed.{% if order.ships_by %} It is due to ship by {{ order.ships_by }}.{% endif %}"
status.on_hold: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is on hold and hasn't shipped."
status.partly_shipped: "Part of order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} has shipped."
status.shipped: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} has shipped."
status.delivered: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} was delivered{% if order.delivered_on %} on {{ order.delivered_on }}{% endif %}."
status.cancelled: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is cancelled."
status.refunded: "Order {{ order.number }}{% if order.items %} ({{ order.items }}){% endif %} is on record as refunded."
status.parcel: "{% if shipment.items %}{{ shipment.items }}: sent{% else %}Sent{% endif %}{% if shipment.carrier %} with {{ shipment.carrier }}{% endif %}{% if shipment.shipped_on %} on {{ shipment.shipped_on }}{% endif %}{% if shipment.tracking_number %}, tracking number {{ shipment.tracking_number }}{% endif %}{% if shipment.delivered_on %}, delivered on {{ shipment.delivered_on }}{% endif %}."
status.parcel_event: "Latest from the carrier{% if event.on %} ({{ event.on }} {{ event.time }}){% endif %}: {{ event.text }}{% if event.place %}, {{ event.place }}{% endif %}"
status.parcel_link: "You can follow it on the carrier's site: {{ link.url }}"
status.to_come: "Still to come: {{ rest.items }}."
status.note: "A note from the shop: {{ order.note }}"
status.open_request: Your {{ request.kind }} request {{ request.reference }} is {{ request.status }}.
status.as_of: This is as of {{ order.as_of }}.
status.late: I'm sorry, this is taking longer than it should. Shall I get a person to look into it?
status.person: Our team can tell you more. Shall I get a person?
status.stale: It may have moved on since then. Shall I get a person to check the latest?

items.which: Which items from order {{ order.number }}?

variant.which: What would you like in place of the {{ item.name }}?
variant.sold_out: Sorry, {{ item.name }} is out of stock.
variant.none: I don't see another version of the {{ item.name }} in stock. Shall I get a person to help?

reason.ask: What's the reason for the return? Your own words are fine.

problem.ask: I'm sorry about that. What went wrong?

address.ask_address: What is the new address for order {{ order.number }}? Please give all of it, with the town and postcode.
address.ask_name: Who should receive order {{ order.number }}?
address.ask_phone: What is the new phone number for order {{ order.number }}?
address.fragment: So that nothing gets lost, please type the whole address as it should read, with the street, town and postcode.

propose.cancel: "You'd like to cancel order {{ order.number }}{% if request.items %}: {{ request.items }}{% endif %}."
propose.change_address: You'd like to change where order {{ order.number }} goes.
propose.new_name: "Recipient: {% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}"
propose.new_phone: "Phone: {% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}"
propose.new_address: "Address: {% if change.old %}{{ change.old }} → {% endif %}{{ change.new }}"
propose.change_order: "You'd like to change order {{ order.number }}: {{ request.items }}."
propose.return: "You'd like to return {{ request.items }} from order {{ order.number }}.{% if request.reason %} Reason: “{{ request.reason }}”{% endif %}"
propose.exchange: "You'd like an exchange on order {{ order.number }}: {{ request.items }}."
propose.problem: "I'm sorry about this. I'll report a problem with order {{ order.number }}{% if request.items %}: {{ request.items }}{% endif %}{% if request.problem %}, {{ request.problem }}{% endif %}."
propose.withdraw: "You'd like to withdraw your {{ request.kind }} request {{ request.reference }} on order {{ order.number }}{% if request.items %}: {{ request.items }}{% endif %}."
propose.add_tracking: I'll add tracking number {{ typed.number }} to your {{ request.kind }} request {{ request.reference }} on order {{ order.number }}.
propose.money: "{% if request.amount %}The refund would be {{ request.amount }}.{% elsif request.extra %}It would cost {{ request.extra }} more.{% else %}Our team will work out the amount.{% endif %}"
propose.staff: Our team will need to review this first.
propose.copy: I can't change the order myself, so I'll pass this to our team to do.
propose.ask: Shall I go ahead?
propose.unclear: I need a plain yes or no, so I haven't done anything yet.
propose.in_doubt: I asked you two things, so I'd like to be sure before I change anything.
propose.expired: That was a while ago, so I've checked again.
propose.changed: Something has changed since I asked, so please check it again.

outcome.cancel: Done. Order {{ order.number }} is cancelled.
outcome.change_address: Done. The delivery details of order {{ order.number }} are updated.
outcome.change_order: "Done. Order {{ order.number }} is changed: {{ request.items }}."
outcome.return: Your return of {{ request.items }} from order {{ order.number }} is approved. The reference is {{ request.reference }}.
outcome.exchange: "Your exchange on order {{ order.number }} is approved: {{ request.items }}. The reference is {{ request.reference }}."
outcome.problem: Our team has accepted your report {{ request.reference }} on order {{ order.number }}.
outcome.send_back: "{% if policy.return_instructions %}{{ policy.return_instructions }}{% else %}Our team will send you instructions for sending it back.{% endif %} Once it's posted, you can give me the tracking number here."
outcome.money: "{% if request.amount %}The shop will refund {{ request.amount }}.{% else %}Our team will contact you about paying the extra {{ request.extra }}.{% endif %}"
outcome.pending: I've sent your {{ request.kind }} request for order {{ order.number }} to our team. Nothing changes until they decide, and I'll tell you here. The reference is {{ request.reference }}.
outcome.copy: I've passed your {{ request.kind }} request for order {{ order.number }} to our team. The order itself hasn't changed yet. They will do that, and I'll tell you here. The reference is {{ request.reference }}.
outcome.unverified: I've sent your {{ request.kind }} request for order {{ order.number }} to our team, who will first check that the order is yours. Nothing has changed yet. The reference is {{ request.reference }}.
outcome.approved: Our team has approved your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}, and will carry it out.
outcome.sending: I'm sending your {{ request.kind }} request {{ request.reference }} for order {{ order.number }} to the shop's order system. I'll tell you here what it says.
outcome.refused: I'm sorry, the shop's order system couldn't accept your {{ request.kind }} request {{ request.reference }}. Order {{ order.number }} is {{ order.status }}. Shall I get a person?
outcome.unsent: I couldn't put your {{ request.kind }} request {{ request.reference }} through, so order {{ order.number }} hasn't been changed. I've passed it to our team, and I'll tell you here.
outcome.unknown: I sent your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}, but I can't tell yet whether it went through. Our team will check, and I'll tell you here. There's no need to ask again.
outcome.done: Our team has completed your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}.
outcome.declined: I'm sorry, our team has declined your {{ request.kind }} request {{ request.reference }} for order {{ order.number }}.
outcome.overtaken: I'm sorry, order {{ order.number }} was {{ order.status }} before our team could act on your {{ request.kind }} request {{ request.reference }}. I've alerted them.
outcome.note: "They wrote: {{ request.note }}"
outcome.withdrawn: Your {{ request.kind }} request {{ request.reference }} on order {{ order.number }} is withdrawn.
outcome.tracking_added: Thank you. Tracking number {{ typed.number }} is on your request {{ request.reference }}.

refuse.shipped: Order {{ order.number }} has already shipped, so it can't be cancelled or changed. You can return or exchange items, or shall I get a person?
refuse.window: Order {{ order.number }} was delivered{% if order.delivered_on %} on {{ order.delivered_on }}{% endif %}, and we take returns and exchanges for {{ policy.return_days }} days. If something is faulty, you can still report it. Shall I get a person?
refuse.final_sale: That item in order {{ order.number }} was a final sale, so it can't be returned or exchanged. If it is faulty, you can still report it. Shall I get a person?
refuse.other: "I'm sorry, I can't do that for order {{ order.number }}. {{ rule.why | default: 'The shop’s policy does not allow it.' }} Shall I get a person?"
refuse.stale: My record of order {{ order.number }} is from {{ order.as_of }}, too old for me to decide this. Shall I get a person to check?
refuse.closed: Order {{ order.number }} is already {{ order.status }}. Would you like to see where its refund stands?
refuse.not_shipped: Order {{ order.number }} hasn't shipped, so there is nothing to send back. Would you like to cancel it instead?
refuse.already_requested: There is already an open request on order {{ order.number }} that covers this. Would you like to see where it stands?
refuse.already_returned: That is already covered by a return, exchange or refund on order {{ order.number }}. Would you like to see where it stands?
refuse.out_of_stock: I'm sorry, that has just sold out, so order {{ order.number }} is unchanged. Shall I get a person?
refuse.nothing_to_change: Order {{ order.number }} already has those delivery details, so there is nothing to change.
refuse.no_request: I don't see an open request on order {{ order.number }} that I can do that for. Shall I get a person?
refuse.cannot: I can't do that for order {{ order.number }} myself. Shall I get a person?

refund.request: "Your {{ request.kind }} request {{ request.reference }} on order {{ order.number }}{% if request.items %} ({{ request.items }}){% endif %} is {{ request.status }}{% if request.amount %}, for {{ request.amount }}{% endif %}.{% if request.tracking_number %} Your parcel's tracking number is {{ request.tracking_number }}.{% endif %}"
refund.on_record: The shop refunded {{ refund.amount }} for order {{ order.number }}{% if refund.on %} on {{ refund.on }}{% endif %}.
refund.none: I see no refund on record for order {{ order.number }} so far.
refund.no_more: I see no other refund on record so far.

product.which: Which product do you mean?
product.not_found: I can't find that in our catalogue. Shall I get a person to help?
product.price: "{{ product.name }} costs {% if product.top_price %}from {{ product.price }} to {{ product.top_price }}{% else %}{{ product.price }}{% endif %}."
product.about: "{{ product.name }}{% if product.price %}, {% if product.top_price %}from {% endif %}{{ product.price }}{% endif %}. {{ product.description }}{% if product.options %} It comes in {{ product.options }}.{% endif %}{% if product.url %} More here: {{ product.url }}{% endif %}\nThat's all the catalogue tells me. Shall I get a person for more?"

stock.available: "{{ product.name }} is in stock{% if product.in_stock %} in {{ product.in_stock }}{% endif %}.{% if product.sold_out %} Sold out: {{ product.sold_out }}.{% endif %}"
stock.sold_out: "{{ product.name }} is out of stock, and I have no restock date. Shall I get a person to find out?"
stock.unknown: I can't see the stock of {{ product.name }}. Shall I get a person to check?
stock.stale: My stock figures for {{ product.name }} are from {{ product.as_of }}, too old to rely on. Shall I get a person to check?

faq.which: Is your question about this?
faq.no_answer: I don't have the shop's answer to that. Shall I pass your question to our team?

person.offer: I don't seem to be getting this right. Shall I get a person?
person.hint: If it's easier, a person can help with this.
person.cannot_do: I can't do that myself, so I've passed it to our team.
person.urgent: This needs a person, so I've passed it to our team as urgent.
person.coming: I've asked our team to join this chat. They can see it all, so you won't need to repeat yourself. Your reference is {{ ticket.reference }}.
person.away: Nobody from our team is available right now. They have your message and will get back to you. Your reference is {{ ticket.reference }}.
person.ask_contact: Which email or phone number can they reach you on?
person.whose_contact: Should our team reach you at {{ contact.given }}?
person.contact_read_back: I've noted {{ contact.given }}. If that's wrong, just send me the right one.
person.contact_dropped: I've removed it.
person.link_only: From this link you can write to our team. To use the assistant, please open the chat on our site.
person.contact_kept: Thank you. Our team will reach you there.
person.resumed: You're back with the assistant. What can I do for you?
person.resolved: Our team has closed this chat. I'm here if you need anything else.

mail.code_subject: Your confirmation code{% if policy.shop_name %} for {{ policy.shop_name }}{% endif %}
mail.code_body: "Your code is {{ code.digits }}. Type it in the chat within ten minutes.\n\nIf you didn't ask for it, share it with nobody. Nothing changes without it."
mail.change_subject: About your order {{ order.number }}
mail.change_footer: If you didn't ask for this, please contact us at once.
mail.unread_subject: A reply from {% if policy.shop_name %}{{ policy.shop_name }}{% else %}our team{% endif %}
mail.unread_opening: "We wrote to you in the chat after you had left:"
mail.unread_news: There is news about your request. To read it, please open the chat on our site.
mail.unread_link: "To answer, go back to the chat: {{ chat.link }}"

button.order: "{{ order.number }}{% if order.items %} · {{ order.items | truncate: 40 }}{% endif %} · {{ order.status }}"
button.yes: "Yes, go ahead"
button.no: "No"
button.person: Talk to a person
button.resume: Carry on with the assistant
button.my_contact: "Yes, reach me there"
button.resend: Send a new code
button.no_number: I don't have the number
button.all_items: All of them
button.not_needed: No longer needed
button.does_not_fit: Doesn't fit
button.not_as_expected: Not as I expected
button.damaged: Damaged or faulty
button.wrong: Wrong item
button.missing: Something is missing
button.never_came: It never came
button.order_status: Track an order
button.order_problem: Report a problem
button.cancel_order: Cancel an order
button.change_address: Change the address
button.change_order: Change an item
button.return_refund: Return something
button.exchange: Exchange something
button.refund_status: Check a refund or request
button.withdraw: Withdraw the request
button.stock: Check stock
button.product_question: Ask about a product
button.faq: "Shipping, payment and policies"
button.human: Talk to our team

widget.title: Customer service
widget.welcome: Hello! I can track an order, change or return it, and answer questions about our products.
widget.suggestions: |-
  Where is my order?
  I want to return something
  Talk to a person
widget.open: Open the chat
widget.close: Close the chat
widget.unread: unread
widget.end: End chat
widget.with_assistant: Automated assistant
widget.waiting_for_staff: Waiting for our team
widget.with_staff: You're talking to our team
widget.messages: Conversation
widget.from_shopper: You
widget.from_assistant: Assistant
widget.from_staff: Our team
widget.typing: Writing a reply
widget.placeholder: Write a message
widget.send: Send
widget.too_long: That is too long for one message. Please send it in parts.
widget.offline: Connection lost. Reconnecting…
widget.not_sent: This may not have arrived.
widget.resend: Try again
widget.discard: Remove
widget.failed: That didn't work. Please try again.
widget.signed_out: Your sign-in has expired. Reload the page to see your orders.
widget.link_expired: This link no longer works. Please use the chat on our site.
widget.attach: Attach a photo
widget.photo: Your photo
widget.photo_sending: Sending your photo…
widget.photo_too_large: That photo is too large. Please send a smaller one.
widget.photo_unreadable: "Please send a JPEG, PNG or WebP photo."
widget.photo_too_many: This chat can't take any more photos.
widget.rate: "How did we do?"
widget.rate_comment: "Anything to add? (optional)"
widget.rate_skip: Skip
widget.rate_thanks: Thank you for your feedback.

word.unpaid: unpaid
word.paid: not yet shipped
word.packing: being packed
word.on_hold: on hold
word.partly_shipped: partly shipped
word.shipped: shipped
word.delivered: delivered
word.cancelled: cancelled
word.refunded: refunded
word.cancel: cancellation
word.change_address: address change
word.change_order: item change
word.return: return
word.exchange: exchange
word.problem: support
word.pending: waiting for our team
word.approved: approved
word.done: complete
word.declined: declined
word.withdrawn: withdrawn
word.damaged: damaged or faulty
word.wrong: not what was ordered
word.missing: missing
word.never_came: never arrived
