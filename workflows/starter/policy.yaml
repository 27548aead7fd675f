return_days: 30
review_limit: 200
urgent_phrases:
  [chargeback, charge back, lawyer, attorney, solicitor, legal action, sue you, injury, injured, caught fire, fraud,
   fraudulent, "12315", 拒付, 律师, 起诉, 消协, 工商局, 受伤, 烫伤, 起火, 欺诈, 诈骗]
