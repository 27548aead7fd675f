"""Every reply, decision and fact that operators can work with. The admin translates the labels."""

from assistant.catalogue.decisions import DECISIONS, RULE_FACTS
from assistant.catalogue.replies import GROUPS, REPLIES, REPLY_FACTS
from assistant.dialogue.registry import taught_intents
from workflows.specs import Catalogue

CATALOGUE = Catalogue(GROUPS, REPLIES, REPLY_FACTS, DECISIONS, RULE_FACTS, taught_intents())
