"""Who bears a norm, and towards whom."""

from collections.abc import Sequence

from aiascg.codic import fold
from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.phrase import Pattern, Phrase
from aiascg.extraction.prose.provision import Provision
from aiascg.model.analysis import EACH
from aiascg.model.questions import Choice
from aiascg.model.text import Text

_NEXT_TO_THE_VERB = 3  # tokens
_DEEPEST = 8  # how many clauses up a heading still speaks for a norm


class Bearers:
    def __init__(self, context: Context, provisions: Sequence[Provision]) -> None:
        self._context, self._syntax, self._words = context, context.syntax, context.words
        self._clauses = {clause.id: clause for clause in context.document.clauses}
        self._found: dict[Provision, str | None] = {}
        self.in_doubt: set[Provision] = set()
        self._are_roles = all(self._syntax.either_role.fullmatch(fold(party)) for party in context.parties)
        self.payer = self._with_role(self._words.payer_role) or self._only_payer(provisions)
        self.supplier = self._with_role(self._words.supplier_role) or self.other(self.payer)

    def of(self, provision: Provision) -> str | None:
        if provision not in self._found:
            self._found[provision] = self._stated(provision) or self._implied(provision)
            if self._found[provision] is None and self._is_worth_asking(provision):
                act = provision.sentence.phrase.between(provision.subject.at, provision.body.end)
                self._found[provision] = self._ask(provision, "bearer", act if provision.topic else provision.body)
        return self._found[provision]

    def other(self, party: str | None) -> str | None:
        others = [alias for alias in self._context.parties if alias != party]
        return EACH if party == EACH else others[0] if party and len(others) == 1 else None

    def counterparty(self, provision: Provision) -> str | None:
        bearer = self.of(provision)
        recipients = [act.find(self._syntax.recipient, "s") for act in provision.acts]
        mentioned = [token.concept for part in (*recipients, provision.body) for token in part.values("P")]
        return self.other(bearer) or next((party for party in mentioned if party != bearer), None)

    def party_in(self, phrase: Phrase) -> str | None:
        """The party that a subject names: `EACH` for several, or for a role that either can fill."""
        parties = {token.concept for token in phrase.values("P") if token.concept}
        if len(parties) != 1:
            return EACH if phrase else None
        (party,) = parties
        return EACH if self._are_roles else party

    def options(self) -> list[tuple[Choice, str]]:
        return [(Choice(alias, Text(alias, alias)), alias) for alias in self._context.parties]

    def _stated(self, provision: Provision) -> str | None:
        previous, kind = provision.previous, provision.subject_kind
        if kind == "each" and provision.subject.has(self._words.unsaid_party) and not provision.conditions:
            return self._ask(provision, "pronoun", provision.subject)
        if kind in ("party", "each"):
            party = self.party_in(provision.subject)
            is_owed = provision.subject.at < provision.modal.at and provision.body.has(self._syntax.beneficiary)
            return self.other(party) if is_owed and not provision.modal.has(self._words.answerable) else party
        if kind == "stranger":  # unless it is an alias that a space has split, as in 乙 方
            split = next((party for party in self._context.parties if fold(party) == provision.subject.text), None)
            return split or self._ask(provision, "stranger", provision.subject)
        if previous and provision.is_sequel:
            return self.of(previous)
        if kind != "pronoun" or provision.body.has(self._syntax.other_agent):
            return None
        if (antecedent := self._antecedent(provision)) or provision in self.in_doubt:
            return antecedent
        in_sentence = previous is not None and previous.sentence is provision.sentence
        if previous and (in_sentence or provision.subject or provision.front.has(self._words.also)):
            return self.of(previous)
        return self._antecedent(provision, provision.sentence.phrase.between(0, provision.modal.at))

    def _antecedent(self, provision: Provision, front: Phrase | None = None) -> str | None:
        """An English pronoun goes back to the first party named, and a Chinese gap to the last subject."""
        front = front or provision.front.without(*provision.exceptions)
        found = [self.party_in(front.group(match, "s")) for match in self._syntax.antecedent.finditer(front.text)]
        if not found:
            return None
        is_at_fault = front.has(self._words.failure)
        if provision.subject_kind == "pronoun" and provision.subject and len(set(found) - {EACH}) > 1:
            return found[0] if is_at_fault else self._ask(provision, "pronoun", provision.subject)
        party = found[0] if self._syntax.spaced else found[-1]
        return self.other(party) if not provision.subject and provision.modality == "power" and is_at_fault else party

    def _implied(self, provision: Provision) -> str | None:
        """The party that the heading names, or that commercial sense supplies."""
        if provision in self.in_doubt:
            return None
        lead_in = provision.sentence.phrase.find(self._syntax.heading_bearer).value("P")
        if party := (lead_in and lead_in.concept) or self._of_heading(provision.clause):
            return party
        if provision.modality != "permission" and (token := provision.front.find(self._words.vouching).value("P")):
            return token.concept
        if provision.modality != "obligation":
            return self.supplier if provision.topic.has(self._words.supplying) else None
        words, statement = self._words, provision.sentence.phrase.between(provision.front.at, provision.body.end)
        if statement.has(words.overdue_sum) or statement.has(words.anyones_duty):
            return EACH if not provision.front.value("P") else self._antecedent(provision)
        if provision.conditions and provision.front.has(words.failure) and statement.has(words.penalty):
            return self._antecedent(provision)
        is_unspoken = provision.is_passive or not (self._syntax.spaced or provision.body.has(self._syntax.other_agent))
        if is_unspoken and (party := self._of_passive(provision)):
            return party
        if statement.has(words.price_payment) and not statement.has(words.repayment):
            return self.payer
        act = statement.without(*(timing.phrase for timing in provision.timings))
        return self.supplier if act.has(words.supply) else None

    def _of_passive(self, provision: Provision) -> str | None:
        """What is sent to one of two parties is sent by the other, and what is done at a party's cost is its duty."""
        act = provision.acts[0]
        if sender := provision.topic.find(self._words.sender).value("P"):
            return sender.concept
        recipient = act.find(self._syntax.recipient)
        is_next = (
            recipient.text.startswith("to ") and len(act.between(act.at, recipient.at).tokens()) <= _NEXT_TO_THE_VERB
        )
        if recipient and (is_next or not self._syntax.spaced):
            return self.other(self.party_in(recipient)) if recipient.value("P") else EACH
        payer = act.find(self._words.at_the_cost_of).value("P")
        return payer.concept if payer else None

    def _of_heading(self, clause_id: str | None) -> str | None:
        for _ in range(_DEEPEST):
            if (clause := self._clauses.get(clause_id or "")) is None:
                break
            heading = fold(clause.heading)
            for party in self._context.zone.parties if heading else ():
                if any(self._syntax.heading_bearer.search(heading.replace(fold(a), "P")) for a in party.aliases):
                    return party.aliases[0]
            clause_id = clause.parent
        return None

    def _is_worth_asking(self, provision: Provision) -> bool:
        if provision.modality != "obligation" or provision in self.in_doubt:
            return False
        deadline = provision.deadline
        is_a_task = provision.is_passive and any(act.has(self._words.task) for act in provision.acts)
        is_a_task |= provision.topic.has(self._words.outgoing) and provision.body.has(self._syntax.pays)
        is_someone_else = bool(provision.topic) and not provision.is_passive and not provision.charge
        return not is_someone_else and bool(
            (deadline and (deadline.value or deadline.unit or (deadline.event and provision.fronted)))
            or provision.charge
            or is_a_task
        )

    def _ask(self, provision: Provision, code: str, words: Phrase) -> str | None:
        asker = self._context.asker
        key = asker.id_in(provision.clause, "who", provision.number)
        if code == "stranger":  # one answer serves wherever the name is used
            key = f"who-{words.text}"
        options = self.options() + ([option(EACH)] if code == "bearer" else [])
        party = asker.ask(key, code, (provision.clause, words.span), words.words(), options)
        if party is None:
            self.in_doubt.add(provision)
        return party

    def _with_role(self, role: Pattern) -> str | None:
        parties = self._context.zone.parties
        found = [party.aliases[0] for party in parties if any(role.fullmatch(fold(a)) for a in party.aliases)]
        return found[0] if len(found) == 1 else None

    def _only_payer(self, provisions: Sequence[Provision]) -> str | None:
        payers = {
            self.party_in(provision.subject)
            for provision in provisions
            if provision.subject_kind == "party" and provision.modality == "obligation" and not provision.conditions
            if provision.body.has(self._words.price_payment) and not provision.body.has(self._words.repayment)
        }
        return payers.pop() if len(payers) == 1 else None
