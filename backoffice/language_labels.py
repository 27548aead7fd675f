"""Languages as the admin names them."""

from django.utils.functional import lazy
from django.utils.translation import get_language
from django_stubs_ext import StrOrPromise

import languages
from workflows.content import Language


def admin_language() -> Language:
    return languages.code_of(get_language())


def language_name(language: Language) -> str:
    return languages.name_of(language, admin_language())


def _label_for(language: Language, label: StrOrPromise) -> str:
    """A label such as "Title in %(language)s", filled in."""
    return str(label) % {"language": language_name(language)}


label_for = lazy(_label_for, str)
