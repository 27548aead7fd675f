"""From the draft to what shoppers get: the review, scenarios, the playground, history and files."""
