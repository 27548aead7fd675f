"""The format strings that stand in for simple templates give what Liquid gives."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from workflows import starter
from workflows.render import Template

SOURCES = [text for reply in starter.section("replies").values() for text in reply.values() if "{" in text]
VALUES = st.none() | st.booleans() | st.integers(0, 40) | st.text("a {}0%货\n", min_size=1)


@given(st.sampled_from(SOURCES), st.data())
def test_a_template_fills_alike_either_way(source, data):
    template = Template.parse(source)
    for _ in range(3):
        values = {fact: data.draw(VALUES) for fact in template.facts}
        assert template.fill(values) == replace(template, formats=None).fill(values)
