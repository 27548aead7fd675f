"""What the state machine does on each transition. An action that waits for the shopper raises `Pause`."""

from assistant.dialogue import codes, words
from assistant.dialogue.effects import LeaveQueue, OpenTicket
from assistant.dialogue.events.event import Event
from assistant.dialogue.events.yes_or_no import answers_two_questions
from assistant.dialogue.handoff import hand_off, resume_button
from assistant.dialogue.menu import button_for, menu
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots import guest
from assistant.dialogue.state import Task
from assistant.dialogue.tasks import MOST_TASKS, advance, finish_task
from assistant.dialogue.turn import Done, Pause, Turn, person_button, phrase

MISSES_BEFORE_A_PERSON = 2


def start(turn: Turn, event: Event) -> None:
    """A side question goes first, and the task in hand resumes after it. A new change takes the old one's place."""
    state = turn.state
    new = event.tasks[0]
    if state.tasks:
        current = state.tasks[0]
        if flow_for(new.intent).is_a_change:
            _carry_over(turn, current, new)
            state.proposal = None
            state.challenge = None
        if _replaces(turn, current, new):
            state.tasks.pop(0)
    read = turn.reading.intent if turn.reading else None
    is_as_read = any(task.intent == read for task in event.tasks)
    turn.intent = read if is_as_read else new.intent
    state.tasks = [*event.tasks, *state.tasks][:MOST_TASKS]
    state.unclear_text = ""
    advance(turn)


def _carry_over(turn: Turn, current: Task, change: Task) -> None:
    """A change "instead" keeps the order, and the item that "it" means."""
    names_its_own_order = change.order or change.number_is_likely
    if current.number_is_likely and not names_its_own_order:
        change.numbers = current.numbers
        change.number_is_likely = True
    if change.intent != "cancel_order" and words.refers_back(turn.folded):
        change.unread.insert(0, current.text)


def _replaces(turn: Turn, current: Task, new: Task) -> bool:
    if flow_for(current.intent).is_a_change and words.adds(turn.folded):
        return False
    return new.intent == current.intent or flow_for(new.intent).is_a_change or turn.state.asking_for == "product"


def go_on(turn: Turn, event: Event) -> None:
    advance(turn)


def start_again(turn: Turn, event: Event) -> None:
    turn.state.proposal = None
    advance(turn)


def ask_again(turn: Turn, event: Event) -> None:
    if turn.state.tasks:
        turn.say(phrase(_why_it_is_asked_again(turn)))
        advance(turn)
    else:
        offer_intents(turn, event)


def _why_it_is_asked_again(turn: Turn) -> str:
    if turn.state.mode != "confirming":
        return "talk.not_caught"
    return "propose.in_doubt" if answers_two_questions(turn) else "propose.unclear"


def offer_intents(turn: Turn, event: Event) -> None:
    state = turn.state
    reading = turn.read(with_model=False)
    turn.intent = reading.intent
    state.failed_tries = state.failed_tries + 1 if state.question == "intent" else 1
    state.question = "intent"
    state.asking_for = "intent"
    state.unclear_text = turn.text
    buttons = [button_for(turn, intent) for intent in reading.suggestions]
    if state.failed_tries >= MISSES_BEFORE_A_PERSON:
        others = [button for button in buttons if button.value != "human"]
        turn.say(phrase("person.offer"), buttons=[person_button(reason="not_understood"), *others])
    elif buttons:
        turn.say(phrase("talk.unsure"), buttons=buttons)
    else:
        turn.say(phrase("talk.out_of_scope"), buttons=menu())
    raise Pause("asking")


def accept(turn: Turn, event: Event) -> None:
    proposal = turn.state.proposal
    # A yes that was sent before the proposal was made answers something else.
    turn.accepted = proposal is not None and turn.heard.received_at >= proposal.made_at
    advance(turn)


def drop(turn: Turn, event: Event) -> None:
    """ "No" drops the task in hand; "never mind" to a change drops those that wait behind it too."""
    state = turn.state
    turn.intent = state.tasks[0].intent if state.tasks else "small_talk"
    is_a_change = flow_for(turn.intent).is_a_change
    turn.say(phrase("talk.nothing_changed" if is_a_change else "talk.ok"))
    drops_all = is_a_change and words.gives_up(turn.folded, "")
    rest = [] if drops_all else state.tasks[1:]
    state.drop_pending()
    state.tasks = rest
    advance(turn)


def nod(turn: Turn, event: Event) -> None:
    turn.intent = "small_talk"
    turn.state.drop_pending()
    turn.say(phrase("talk.ok"))


def check_code(turn: Turn, event: Event) -> None:
    turn.intent = turn.state.tasks[0].intent
    if codes.check(turn):
        proposal = turn.state.proposal
        turn.accepted = proposal is not None and proposal.accepted
        advance(turn)


def send_new_code(turn: Turn, event: Event) -> None:
    turn.state.challenge = None
    advance(turn)


def do_without_number(turn: Turn, event: Event) -> None:
    turn.intent = turn.state.tasks[0].intent
    try:
        guest.without_number(turn)
    except Done:
        finish_task(turn)
        advance(turn)


def call_staff(turn: Turn, event: Event) -> None:
    turn.intent = "human"
    if event.choice:
        hand_off(turn, event.choice.value, order=event.choice.order)
    hand_off(turn, "urgent", asked=turn.text)


def stand_aside(turn: Turn, event: Event) -> None:
    """The brake has switched the assistant off, so the message counts as asking for a person."""
    turn.event = "person"
    hand_off(turn, "assistant_off", asked=turn.text)


def ignore_button(turn: Turn, event: Event) -> None:
    turn.say(phrase("talk.old_button"))
    if turn.state.tasks:
        advance(turn)
    else:
        turn.state.drop_pending()


def raise_priority(turn: Turn, event: Event) -> None:
    if turn.state.ticket:
        turn.effects.append(OpenTicket(turn.state.ticket, "urgent", turn.text, urgent=True))


def keep_contact(turn: Turn, event: Event) -> None:
    """Whatever was pending is asked again after it."""
    state = turn.state
    if state.mode != "human":
        advance(turn)
    elif not state.staffed:
        turn.offer(resume_button())


def pass_to_staff(turn: Turn, event: Event) -> None:
    """Whoever writes may not be the shopper, so the assistant neither tells nor does anything."""
    if turn.state.mode != "human":
        hand_off(turn, "asked", asked=turn.text)
    if words.wants_the_assistant(turn.folded):
        turn.say(phrase("person.link_only"))
        turn.choices = turn.state.choices  # the shopper's own buttons stay on offer


def resume(turn: Turn, event: Event) -> None:
    state = turn.state
    state.drop_pending()
    state.staffed = False
    turn.effects.append(LeaveQueue(state.ticket))
    turn.say(phrase("person.resumed"), buttons=menu())


def stay_silent(turn: Turn, event: Event) -> None:
    """A later yes is for the agent, and no longer for the question whose contact that was."""
    turn.state.choices = [choice for choice in turn.state.choices if choice.kind != "contact"]
