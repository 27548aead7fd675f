"""A flow is one file and its wording, and only the machine sets the mode."""

import ast
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from typing import get_args

import languages
from assistant.catalogue import CATALOGUE
from assistant.dialogue.registry import all_flows
from backoffice.review.replay import Shift
from backoffice.review.sentences import shift_sentence
from orders.types import Kind
from tests.support import ROOT

TOY = Path(__file__).with_name("toy_flow")
PACKAGES = ("assistant", "backoffice", "common", "config", "demo", "languages", "orders", "workflows")


def test_a_new_flow_is_one_file_and_its_wording(tmp_path):
    for folder in (*PACKAGES, "locale", "static", "templates", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    shutil.copy(TOY / "gift_wrap.py", tmp_path / "assistant/dialogue/flows")
    for code in languages.CODES:
        with (tmp_path / "languages" / code / "starter/replies.yaml").open("a") as wording:
            wording.write((TOY / "replies.yaml").read_text())
    tests = shutil.copy(TOY / "gift_wrap_checks.py", tmp_path / "tests/backoffice/studio/test_gift_wrap.py")

    not_shared = ("DATABASE_URL", "REDIS_URL", "PYTEST_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(not_shared)}
    command = [sys.executable, "-m", "pytest", "-n0", "--tb=short", tests]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_each_kind_of_request_has_one_flow_which_describes_its_tool():
    kinds = [flow.kind for flow in all_flows().values() if flow.kind and flow.tool]
    assert sorted(kinds) == sorted(get_args(Kind.__value__))


def test_a_review_has_words_for_every_outcome_that_a_flow_declares():
    for flow in all_flows().values():
        if flow.decision:
            for was, now in product(flow.decision.outcomes, repeat=2):
                assert shift_sentence(Shift(flow.decision.key, was, now, turns=[1])).startswith("1 ")
            assert set(flow.decision.replies.values()) <= CATALOGUE.replies.keys()


def test_the_mode_is_set_in_one_place():
    places = []
    for package in ("assistant", "backoffice", "demo"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                is_assigned = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                if is_assigned and ast.unparse(node).endswith("state.mode"):
                    places.append(path.relative_to(ROOT).as_posix())
    assert places == ["assistant/dialogue/machine.py"]
