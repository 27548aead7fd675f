"""Reading files of orders and products: the native JSON Lines, and tables through a layout."""
