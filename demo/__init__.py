"""An invented shop to try Shopclerk on. Its pages and its mail exist only under the `demo` command."""
