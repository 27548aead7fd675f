"""Talking to the assistant over REST, as a service would."""


class Chat:
    """One conversation. `post(path, body)` returns the answer's JSON."""

    def __init__(self, post, customer=None):
        self.post, self.customer, self.id, self.answer = post, customer, None, None

    def send(self, **body):
        self.answer = self.post(
            "messages", {"customer_id": self.customer, "conversation_id": self.id, "wait": True} | body
        )
        self.id = self.answer["conversation_id"]
        return self

    def say(self, *texts):
        for text in texts:
            self.send(text=text)
        return self

    def press(self, label):
        return self.send(choice=next(choice["id"] for choice in self.choices if label in choice["label"]))

    @property
    def text(self):
        return "\n".join(reply["text"] for reply in self.answer["replies"])

    @property
    def choices(self):
        return [choice for reply in self.answer["replies"] for choice in reply["choices"]]

    @property
    def labels(self):
        return [choice["label"] for choice in self.choices]

    @property
    def state(self):
        """What is being asked for, or else the state."""
        return self.answer["asking_for"] or self.answer["state"]
