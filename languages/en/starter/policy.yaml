urgent_phrases:
  [chargeback, charge back, lawyer, attorney, solicitor, legal action, sue you, injury, injured, caught fire, fraud,
   fraudulent]
