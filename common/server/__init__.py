"""HTTP under ASGI, such that no client can hold the server up."""
