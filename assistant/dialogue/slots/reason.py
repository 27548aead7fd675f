"""Why goods are sent back, or what is wrong with them."""

from typing import NoReturn, get_args

from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, phrase
from assistant.understanding.entities import reasons
from orders.types import Problem

PROBLEMS: dict[str, Problem] = {problem: problem for problem in get_args(Problem.__value__)}
_REASONS = ("not_needed", "does_not_fit", "not_as_expected")


def ask_for_reason(turn: Turn) -> NoReturn:
    buttons = [Button(phrase(f"button.{reason}"), "reason") for reason in _REASONS]
    turn.ask("reason", phrase("reason.ask"), buttons=[*buttons, _problem_button("damaged")])


def ask_for_problem(turn: Turn) -> NoReturn:
    turn.ask("reason", phrase("problem.ask"), buttons=[_problem_button(problem) for problem in PROBLEMS])


def _problem_button(problem: str) -> Button:
    return Button(phrase(f"button.{problem}"), "problem", problem)


def note_reason(task: Task, reason: str) -> None:
    if reason:
        task.reason = reason
        task.problem = reasons.problem(reason) or task.problem
