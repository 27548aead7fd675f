return_days: 30
review_limit: 200
