"""What the state machine does on each transition."""

from assistant.dialogue import codes, words
from assistant.dialogue.effects import LeaveQueue, OpenTicket
from assistant.dialogue.events import Event, answers_two_questions
from assistant.dialogue.flows import answers
from assistant.dialogue.flows.person import hand_off, resume_button
from assistant.dialogue.slots import guest
from assistant.dialogue.tasks import MOST_TASKS, advance, finish_task
from assistant.dialogue.turn import Button, Done, Turn, intent_button, person_button, phrase
from assistant.dialogue.verdict import CHANGES

MISSES_BEFORE_A_PERSON = 2


def start(turn: Turn, event: Event) -> None:
    """A side question goes first, and the task in hand resumes after it. A new change takes the old one's place."""
    state = turn.state
    if state.tasks:
        current, new = state.tasks[0], event.tasks[0]
        if not new.order and not new.number_is_likely and new.intent in CHANGES and current.number_is_likely:
            new.numbers, new.number_is_likely = current.numbers, True
        if new.intent in CHANGES and new.intent != "cancel_order" and words.refers_back(turn.folded):
            new.unread.insert(0, current.text)  # "exchange it instead" keeps the item
        replaces = new.intent == current.intent or new.intent in CHANGES or state.asking_for == "product"
        if replaces and not (current.intent in CHANGES and words.adds(turn.folded)):
            state.tasks.pop(0)
        if new.intent in CHANGES:
            state.proposal = state.challenge = None
    read = turn.reading.intent if turn.reading else None
    turn.intent = read if any(task.intent == read for task in event.tasks) else event.tasks[0].intent
    state.tasks, state.unclear_text = [*event.tasks, *state.tasks][:MOST_TASKS], ""
    advance(turn)


def go_on(turn: Turn, event: Event) -> None:
    advance(turn)


def start_again(turn: Turn, event: Event) -> None:
    turn.state.proposal = None
    advance(turn)


def ask_again(turn: Turn, event: Event) -> None:
    if turn.state.tasks:
        unclear = "propose.in_doubt" if answers_two_questions(turn) else "propose.unclear"
        turn.say(phrase(unclear if turn.state.mode == "confirming" else "talk.not_caught"))
        advance(turn)
    else:
        offer_intents(turn, event)


def offer_intents(turn: Turn, event: Event) -> None:
    state, reading = turn.state, turn.read(with_model=False)
    misses = state.failed_tries + 1 if state.question == "intent" else 1
    state.question, state.failed_tries, state.unclear_text = "intent", misses, turn.text
    state.mode, state.asking_for, turn.intent = "asking", "intent", reading.intent
    buttons = [_button_for(turn, intent) for intent in reading.suggestions if intent not in ("other", "small_talk")]
    if misses >= MISSES_BEFORE_A_PERSON:
        others = [button for button in buttons if button.value != "human"]
        turn.say(phrase("person.offer"), buttons=[person_button(reason="not_understood"), *others])
    elif buttons:
        turn.say(phrase("talk.unsure"), buttons=buttons)
    else:
        turn.say(phrase("talk.out_of_scope"), buttons=answers.menu())


def _button_for(turn: Turn, intent: str) -> Button:
    own = turn.context.release.content.intents.get(intent)
    return Button(answers.title(turn, own.title), "intent", intent) if own else intent_button(intent)


def accept(turn: Turn, event: Event) -> None:
    proposal = turn.state.proposal
    # A yes that was sent before the proposal was made answers something else.
    turn.accepted = proposal is not None and turn.heard.received_at >= proposal.made_at
    advance(turn)


def drop(turn: Turn, event: Event) -> None:
    """ "No" drops the task in hand; "never mind" drops those that wait behind it too."""
    state = turn.state
    task = state.tasks[0] if state.tasks else None
    turn.intent = task.intent if task else "small_talk"
    turn.say(phrase("talk.nothing_changed" if task and task.intent in CHANGES else "talk.ok"))
    is_side_question = task is not None and task.intent not in CHANGES
    rest = state.tasks[1:] if is_side_question or not words.gives_up(turn.folded, "") else []
    state.settle()
    state.tasks = rest
    advance(turn)


def nod(turn: Turn, event: Event) -> None:
    turn.intent = "small_talk"
    turn.state.settle()
    turn.say(phrase("talk.ok"))


def check_code(turn: Turn, event: Event) -> None:
    turn.intent = turn.state.tasks[0].intent
    if codes.check(turn):
        turn.accepted = turn.state.proposal is not None and turn.state.proposal.accepted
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


def ignore_button(turn: Turn, event: Event) -> None:
    turn.say(phrase("talk.old_button"))
    if turn.state.tasks:
        advance(turn)
    else:
        turn.state.settle()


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
    state.settle()
    state.staffed = False
    turn.effects.append(LeaveQueue(state.ticket))
    turn.say(phrase("person.resumed"), buttons=answers.menu())


def stay_silent(turn: Turn, event: Event) -> None:
    """A later yes is for the agent, and no longer for the question whose contact that was."""
    turn.state.choices = [choice for choice in turn.state.choices if choice.kind != "contact"]
