"""All that is particular to a language, in a folder for each. The folder's name is the language's code."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml

from languages.declaration import Declaration

DEFAULT = "en"

_FOUND = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
CODES: tuple[str, ...] = (DEFAULT, *(code for code in _FOUND if code != DEFAULT))
DECLARATIONS: dict[str, Declaration] = {code: import_module(f"{__name__}.{code}").DECLARATION for code in CODES}
SCRIPTS = {code: re.compile(f"[{each.script}]") for code, each in DECLARATIONS.items() if each.script}


def folder(code: str) -> Path:
    return Path(__file__).parent / code


@cache
def read(code: str, name: str) -> dict[str, Any]:
    """A YAML file in a language's folder. It is empty where the language has none."""
    file = folder(code) / name
    if not file.exists():
        return {}
    return yaml.load(file.read_bytes(), yaml.CSafeLoader) or {}


def samples(code: str) -> dict[str, Any]:
    """Invented values. The default language supplies those that this one lacks."""
    return read(DEFAULT, "samples.yaml") | read(code, "samples.yaml")


def name_of(code: str, reader: str) -> str:
    """What a language is called in the language `reader`."""
    names = DECLARATIONS[code].names
    return names.get(reader, names[DEFAULT])


def by_script(text: str) -> str | None:
    """The language whose own script the text uses, if any."""
    for code, script in SCRIPTS.items():
        if script.search(text):
            return code
    return None


def code_of(tag: str | None) -> str:
    """The language of a tag such as zh-Hans or en_GB. Any that has no folder counts as the default."""
    code = (tag or "").lower().replace("_", "-").partition("-")[0]
    return code if code in CODES else DEFAULT
