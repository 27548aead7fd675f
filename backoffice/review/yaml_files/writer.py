"""Writes YAML in which an edit is one line of a diff.

Plain `safe_dump` takes no `Decimal`, and laid out 13,881 of the starter release's 14,722 lines differently.
ruamel.yaml needs the same three representers, took twice as long, and writes the text `no` bare, which PyYAML and
other readers of YAML 1.1 take for false.
"""

import re
import sys
from decimal import Decimal
from typing import Any

import yaml

_NEEDS_ESCAPING = re.compile("[\r\x85\u2028\u2029\ufeff]")


class OneLine(dict[str, Any]):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def text(self, text: str) -> yaml.Node:
        style = None
        if _NEEDS_ESCAPING.search(text):
            style = '"'
        elif "\n" in text:
            style = "|"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def amount(self, amount: Decimal) -> yaml.Node:
        written = f"{amount:f}"
        kind = "float" if "." in written else "int"
        return self.represent_scalar(f"tag:yaml.org,2002:{kind}", written)

    def one_line(self, mapping: OneLine) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=True)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(Decimal, _Dumper.amount)
_Dumper.add_representer(OneLine, _Dumper.one_line)


def write(data: dict[str, Any]) -> str:
    """In the order given, and with no line wrapped."""
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
