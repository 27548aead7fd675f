"""The admin's pages, and the commands that go with them."""
