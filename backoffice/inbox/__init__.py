"""Where staff take over chats and decide requests. Nothing in the pipeline imports this."""
