from django.utils import translation

from backoffice.review import publishing
from workflows.content import Content, Text


def faults(greeting):
    content = Content(replies={"greeting": greeting})
    return [problem.message for problem in publishing.problems(content)]


def test_the_same_mistake_is_told_to_each_editor_in_their_language():
    wrong = Text(en="Hello {{ nothing }}", zh="您好")
    with translation.override("en"):
        [english] = faults(wrong)
    with translation.override("zh-hans"):
        [chinese] = faults(wrong)
    assert "is not on offer" in english
    assert "is not on offer" not in chinese
