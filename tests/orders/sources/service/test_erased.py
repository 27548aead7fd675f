"""An erased customer whom the order service still knows."""

from common import jobs
from orders import queries
from tests.support.stored import found, run


def test_a_reading_does_not_bring_an_erased_customer_back(service, buyer, talk):
    talk().say(f"where is {buyer.paid}?", buyer.email)
    run("erase_customer", "--id", buyer.id, "--yes")
    for number in (buyer.paid, buyer.delivered):
        talk().say(f"where is {number}?", "guess@example.com")
        assert queries.order(number).source == "remote"
    assert found([buyer.id, buyer.email, "mia example", "harbour"]) == set()


def test_an_address_change_that_waits_to_be_sent_is_not_sent(service, buyer, talk, api, run_jobs):
    chat = talk(buyer.id).say(f"change the address of {buyer.paid} to 9 Quarry Street, Salem, OR 97301")
    api.call("messages", {"customer_id": buyer.id, "conversation_id": chat.id, "text": "yes"})
    [(turn, _)] = jobs.take_due()
    jobs.run(turn)
    assert queries.order(buyer.paid).requests[0].sending == "queued"
    run("erase_customer", "--id", buyer.id, "--yes", "--even-if-open")
    run_jobs()
    assert service.changes == []
    assert queries.order(buyer.paid).requests[0].status == "withdrawn"
