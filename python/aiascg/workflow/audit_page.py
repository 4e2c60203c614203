"""The audit's report as one printable page, in English and Chinese side by side."""

from collections import defaultdict
from functools import partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from aiascg.audit import bundle, verdicts
from aiascg.audit.verifier import Audit
from aiascg.model import spelling
from aiascg.model.expressions import Money
from aiascg.model.statement import STANDING_WORDS, STATE_WORDS, Statement
from aiascg.model.terms import Party
from aiascg.model.text import Text
from aiascg.sealing.ledger import Ledger
from aiascg.sealing.sealer import wording
from aiascg.workflow import reporting
from aiascg.workflow.connection import describe


def render(audit: Audit) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(files(__package__).joinpath("audit_page.html").read_text("utf-8"))
    story = _story(audit.ledger, audit.statement) if audit.ledger and audit.statement else {"contract": None}
    return template.render(audit=audit, verdicts=verdicts, T=Text, **story)


def _story(ledger: Ledger, statement: Statement) -> dict[str, Any]:
    contract = ledger.contract
    readings: dict[str, list[Text]] = defaultdict(list)
    signed = zip(contract.terms.items, contract.sealed.readings["en"], contract.sealed.readings["zh"], strict=True)
    for term, en, zh in signed:
        readings[term.sources[0] if term.sources else "+"].append(Text(en, zh))
    return {
        "contract": contract,
        "ledger": ledger,
        "statement": statement,
        "venue": describe(contract.venue),
        "parties": contract.terms.of_type(Party),
        "clauses": contract.sealed.prose.document().clauses,
        "readings": readings,
        "standings": {state.id: state for state in statement.evidence},
        "standing_words": STANDING_WORDS,
        "state_words": STATE_WORDS,
        "name": partial(wording, contract.terms),
        "when": partial(reporting.when, contract),
        "money": lambda amount: spelling.both(Money(amount.value, amount.currency)),
        "tell": reporting.tell,
        "attachment_path": bundle.attachment_path,
    }
