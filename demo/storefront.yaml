# The sample shop's own pages.
en:
  banner: A sample shop, here to show Shopclerk. Nothing in it is real.
  mail: Mail
  admin: Admin
  shop: Back to the shop
  headline: Everyday things, made to be kept.
  lead: Wool, clay, copper and oak from small workshops. Ask us anything about an order, at any hour.
  sign_in_as: Sign in as
  guest: A guest
  sign_out: Sign out
  try: Things to try
  try_guest: A guest proves an order with its number and email, and changes it with a mailed code.
  try_admin: Then change a reply or a rule in the admin, publish it, and ask again.
  open_mail: Read the code here.
  orders: Your orders
  products: In the shop
  mail_title: The demo's mail
  mail_lead: The demo sends no mail. What it would have sent is here, the newest first.
  no_mail: Nothing yet. Cancel an order as a guest, and the code will arrive here.
  refresh: Check for new mail
zh:
  banner: 这是用来演示 Shopclerk 的示例店铺，其中内容均为虚构。
  mail: 邮件
  admin: 管理后台
  shop: 返回店铺
  headline: 日用之物，经久耐用。
  lead: 来自小作坊的羊毛、粗陶、紫铜与橡木。订单有任何问题，随时来问。
  sign_in_as: 选择登录身份
  guest: 访客
  sign_out: 退出登录
  try: 试试这样问
  try_guest: 访客凭订单号和邮箱查询订单，修改订单时需要邮件验证码。
  try_admin: 然后到管理后台修改一条回复或规则，发布后再问一次。
  open_mail: 在这里查看验证码。
  orders: 我的订单
  products: 店内好物
  mail_title: 演示邮件
  mail_lead: 演示不会真的发出邮件。本应发出的邮件都在这里，最新的在最前面。
  no_mail: 还没有邮件。以访客身份取消一个订单，验证码就会出现在这里。
  refresh: 查看新邮件

things_to_try:
  guest_en:
    - "Where is order #1050? My email is sam@example.com"
    - "Cancel order #1050, sam@example.com"
    - Is the merino sweater in stock in XL?
    - How much is shipping?
  guest_zh:
    - 订单 LL20527 发货了吗？邮箱 chen@example.com
    - 取消订单 LL20527，邮箱 chen@example.com
    - 羊毛衫 XL 有货吗？
    - 运费怎么算？
  maya:
    - Where is my order?
    - I want to return the tote
    - Can I return the lamp?
    - The tote arrived damaged
  theo:
    - Has my lamp shipped yet?
    - Change the sweater to size L
    - Cancel my unpaid order
    - I want to return the kettle
    - "Was order #1011 refunded?"
  lin:
    - 我的订单到哪了？
    - 托特包我想退货
    - 托特包收到就是破的
    - 马克杯还有绿色的吗？
  zhou:
    - 台灯怎么还没发货？
    - 羊毛衫帮我改成 L 码
    - 取消还没付款的那个订单
    - 烧水壶我要退货
    - 订单 LL20140 退款了吗？
