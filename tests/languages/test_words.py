import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import languages
from assistant.dialogue import words
from assistant.understanding import patterns
from languages.words import Topic

SPANISH = """
from languages.declaration import Declaration

DECLARATION = Declaration(names={"en": "Spanish", "es": "Español"}, tag="es", locale="es_ES")
"""


@pytest.fixture
def copy(tmp_path):
    """A copy of the languages' folders, which `answer` uses in their place."""
    return shutil.copytree(Path(languages.__file__).parent, tmp_path / "languages")


def answer(copy, program):
    root = Path(languages.__file__).parents[1]
    program = f"import sys; sys.path.append({str(root)!r}); {program}"
    return subprocess.check_output([sys.executable, "-c", program], cwd=copy.parent, text=True).strip()


def test_a_new_folder_adds_its_words_and_may_lack_the_rest(copy):
    (copy / "es").mkdir()
    (copy / "es/__init__.py").write_text(SPANISH, encoding="utf-8")
    (copy / "es/consent.py").write_text('YES = "claro"')
    program = "from assistant.dialogue.words import is_yes; print(*map(is_yes, ['claro please', 'yes', 'no']))"
    assert answer(copy, program) == "True True False"


def test_a_change_to_a_languages_concepts_changes_the_fingerprint(copy):
    program = "from assistant.understanding.classifier.training import *; print(fingerprint(Content()))"
    before = answer(copy, program)
    with (copy / "zh/concepts.py").open("a") as concepts:
        concepts.write("NEGATION_REACH = 4\n")
    assert answer(copy, program) != before


def test_words_that_no_language_has_are_an_error():
    with pytest.raises(LookupError, match="No language has YSE in consent"):
        Topic("consent").pattern("YSE")


@pytest.mark.parametrize(
    ("text", "intent", "is_negated"),
    [
        ("i don't want it cancelled", "cancel_order", True),
        ("i won't cancel", "cancel_order", True),
        ("i no longer want to cancel", "cancel_order", True),
        ("i'm not asking for a refund", "return_refund", True),
        ("don't like it refund me", "return_refund", False),
        ("i won't leave without a refund", "return_refund", False),
        ("shipped or not i want to cancel", "cancel_order", False),
        ("the leak won't stop i want a refund", "return_refund", False),
        ("不打算取消", "cancel_order", True),
        ("不需要退货", "return_refund", True),
        ("我没有取消", "cancel_order", True),
        ("没有取消按钮", "cancel_order", False),
        ("怎么还不取消", "cancel_order", False),
        ("要不要取消", "cancel_order", False),
        ("不是取消那单,是这单", "cancel_order", False),
        ("两件分别退货", "return_refund", False),
    ],
)
def test_the_dialogue_and_the_patterns_agree_on_a_negation(text, intent, is_negated):
    assert words.negates(text, intent) == is_negated
    assert (intent in patterns.refused(text)) == is_negated


@pytest.mark.parametrize("street", ["9 Return Lane", "410 Exchange Street", "7 Old Library Road"])
def test_a_word_in_a_streets_name_asks_for_nothing(street):
    request = f"change the address on #1042 to {street}, Leeds"
    assert patterns.built_in(request) == "change_address"
    assert patterns.built_in(f"{request}, or else a refund") is None
