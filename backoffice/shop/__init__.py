"""The pages for orders, customers, products and imports."""
