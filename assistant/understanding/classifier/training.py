"""Training, as a publish calls it."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

from languages.words import Topic
from workflows.content import Content

type Examples = dict[str, list[str]]  # by label

NO_TOPIC = "-"  # the label of questions on policy that no FAQ covers

_FOLDER = Path(__file__).parent
_METHOD = (
    *(_FOLDER / name for name in ("concepts.py", "features.py", "classifier.py", "fitting.py")),
    *Topic("concepts").files(),
)


def train(content: Content) -> bytes:
    return fit(_lessons(content))


def fingerprint(content: Content) -> str:
    """Changes when the examples do, or the code that learns from them."""
    method = b"".join(path.read_bytes() for path in _METHOD)
    return hashlib.sha256(method + json.dumps(_lessons(content), sort_keys=True).encode()).hexdigest()


def fit(lessons: dict[str, Examples]) -> bytes:
    """One classifier for each named set of examples, as `classifier.load` reads them."""
    done = subprocess.run(
        [sys.executable, "-m", "assistant.understanding.classifier.fitting"],
        input=json.dumps(lessons).encode(),
        capture_output=True,
        cwd=_FOLDER.parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )
    if done.returncode:
        raise RuntimeError(f"Training failed: {done.stderr.decode(errors='replace')[-2000:]}")
    return done.stdout


def _lessons(content: Content) -> dict[str, Examples]:
    """An FAQ's questions teach its topic, and `faq` too. A title is one more example."""
    topics = {key: [*faq.questions, *faq.title.values()] for key, faq in content.faqs.items()}
    intents = {intent: list(texts) for intent, texts in content.examples.items()}
    for key, own in content.intents.items():
        intents.setdefault(key, []).extend(own.title.values())
    intents.setdefault("faq", []).extend(text for texts in topics.values() for text in texts)
    return {"intents": _tidy(intents), "faqs": _tidy(topics | {NO_TOPIC: content.examples.get("faq", [])})}


def _tidy(examples: Examples) -> Examples:
    distinct = {label: sorted({text.strip() for text in texts} - {""}) for label, texts in examples.items()}
    return {label: texts for label, texts in distinct.items() if texts}
