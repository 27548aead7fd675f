"""A real SMTP server on loopback, which can be told to misbehave."""

import asyncio
import email
import email.policy

from aiosmtpd.controller import Controller

from tests.support.services import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.recipients, self.received = [], []
        self.at_recipient, self.at_message = {}, {}  # by address: an answer, "hang up", or seconds to think
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.recipients.append(address)
        envelope.rcpt_tos.append(address)
        return await self._answer(server, self.at_recipient.get(address))

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return await self._answer(server, self.at_message.get(envelope.rcpt_tos[0]))

    async def _answer(self, server, told):
        if told == "hang up":
            server.transport.abort()
        if isinstance(told, float):
            await asyncio.sleep(told)
        return told if isinstance(told, str) else "250 OK"
