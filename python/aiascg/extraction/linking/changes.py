"""Credits, caps and exceptions that change a norm from another sentence, where the terms do not apply them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aiascg.codic import fold
from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.payments import SUM_DUE, Owed
from aiascg.extraction.linking.sheet import Sheet, UnsayableError
from aiascg.extraction.linking.sums import Sums
from aiascg.extraction.linking.unread import unread_of_a_sum
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import PAY
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import EACH
from aiascg.model.expressions import Expression, Ref
from aiascg.model.terms import Definition, Fact
from aiascg.model.tree import walk


class Changes:
    def __init__(
        self, context: Context, sheet: Sheet, catalogue: Catalogue, sums: Sums, sentences: Sequence[Sentence]
    ) -> None:
        self._context, self._words = context, context.words
        self._sheet, self._catalogue, self._sums = sheet, catalogue, sums
        self._sentences = sentences
        self._exceptions: dict[str | None, list[Sentence]] = defaultdict(list)
        for sentence in (sentence for sentence in sentences if "C" in sentence.phrase.text):
            for token in sentence.phrase.find(self._words.sets_aside).values("C"):
                self._exceptions[catalogue.cited(token, sentence.clause)].append(sentence)
        self._sole = [s for s in sentences if s.phrase.has(self._words.sole_remedy)]
        self._found: list[tuple[Sentence, str, set[str | None]]] | None = None

    def check_exceptions(self, one: Settled) -> None:
        """Asks about a norm that another clause sets aside."""
        provision = one.provision
        lineage = self._catalogue.lineage(provision.clause)
        clauses = [s.clause for clause in lineage for s in self._exceptions[clause] if s is not provision.sentence]
        if clauses:
            self._ask(one, "except", "excepted_elsewhere", [provision.body.stripped()], ["tracked"], clauses)

    def check_remedies(self, one: Settled) -> None:
        """Asks about a remedy for a party that another clause confines to one. One answer serves them all."""
        asker = self._context.asker
        for sentence in self._sole:
            if self._is_barred(one, sentence):
                key, words = asker.id_in(sentence.clause, "sole"), sentence.phrase
                asker.ask(key, "sole_remedy", (sentence.clause, words.span), words.words(), [option("tracked")])
                if asker.is_left_as_prose(key):
                    raise UnsayableError

    def _is_barred(self, one: Settled, sole: Sentence) -> bool:
        provision, words, catalogue = one.provision, self._words, self._catalogue
        is_remedy = one.modality == "power" or (one.modality == "obligation" and provision.charge is not None)
        if not (is_remedy and any(part.has(words.failure) for part in provision.conditions)):
            return False
        spared = {sole.clause, *(catalogue.cited(token, sole.clause) for token in sole.phrase.values("C"))}
        is_that_remedy = one.modality == "obligation" and sole.phrase.has(words.penalty)
        if is_that_remedy or spared.intersection(catalogue.lineage(provision.clause)):
            return False
        named = sole.phrase.between(0, sole.phrase.find(words.sole_remedy).end).values("P")
        wronged = one.bearer if one.modality == "power" else one.counterparty
        return not named or wronged in (named[-1].concept, EACH)

    def confirmed(self, one: Settled, owed: Owed, each: str | None) -> Owed:
        """The sum as it stands, once a person has said so, or else one that is attested."""
        if isinstance(owed.amount, Ref) and isinstance(self._sheet.named.get(owed.amount.id), Fact):
            return owed  # whoever attests it allows for everything
        provision, choices = one.provision, ("attested", "apart")
        answer = self.ask_about(one, unread_of_a_sum(one, self._context), choices)
        if answer != "attested" and (clauses := self._changing(one, owed, is_billed=each is not None)):
            answer = self._ask(one, "net", "changed_elsewhere", [provision.body.stripped()], choices, clauses)
        if answer != "attested":
            return owed
        return owed._replace(amount=self._sums.attested(SUM_DUE, provision.clause, provision.body, each))

    def ask_about(self, one: Settled, unread: list[Phrase], choices: Sequence[str] = ("apart",)) -> str | None:
        """Asks whether words that a computed sum leaves out change it."""
        return self._ask(one, "unread", "unread_words", unread, choices) if unread else None

    def _ask(
        self,
        one: Settled,
        topic: str,
        code: str,
        words: list[Phrase],
        choices: Sequence[str],
        clauses: Sequence[str] = (),
    ) -> str | None:
        provision, asker = one.provision, self._context.asker
        key, place = asker.id_in(provision.clause, topic, provision.number), (provision.clause, words[0].span)
        quote = " … ".join(part.words() for part in words)
        answer = asker.ask(key, code, place, quote, list(map(option, choices)), clauses=clauses)
        if asker.is_left_as_prose(key):
            raise UnsayableError
        return answer

    def _changing(self, one: Settled, owed: Owed, is_billed: bool) -> list[str]:
        provision, lang = one.provision, self._sheet.names.lang
        names = {fold(name) for name in ((owed.label or {}).get(lang), *self._names_in(owed.amount)) if name}
        lineage = set(self._catalogue.lineage(provision.clause))
        is_damages = provision.body.has(self._words.penalty)
        return [
            *(
                sentence.clause
                for sentence, text, cited in self._changers()
                if sentence is not provision.sentence
                if cited & lineage
                or any(name in text for name in names)
                or (is_billed and sentence.phrase.has(self._words.off_the_bill))
                or (is_damages and sentence.phrase.has(self._words.liability_cap))
            ),
            *self._deposits_left_out(one, names),
        ]

    def _names_in(self, amount: Expression) -> Iterator[str | None]:
        for node in walk(amount):
            if isinstance(node, Ref) and isinstance(term := self._sheet.named.get(node.id), Definition):
                yield self._sheet.names.wordings(term.name).get(self._sheet.names.lang)
                yield from self._names_in(term.value)

    def _changers(self) -> list[tuple[Sentence, str, set[str | None]]]:
        """The sentences that change some sum, each with its words and the clauses that it cites."""
        if self._found is None:
            catalogue, words = self._catalogue, self._words
            norms = catalogue.kinds
            caps = {
                one.provision.charge.cap.start for one in norms if one.provision.charge and one.provision.charge.cap
            }
            # A right changes nothing until it is used, and a payment is a term of its own.
            apart = {
                id(one.provision.sentence)
                for one, kinds in norms.items()
                if one.modality in ("power", "permission") or (PAY in kinds and one.provision.charge)
            }
            self._found = [
                (
                    sentence,
                    fold(sentence.phrase.erased(words.aside_of_a_sum).words()),
                    {catalogue.cited(token, sentence.clause) for token in sentence.phrase.values("C")},
                )
                for sentence in self._sentences
                if id(sentence) not in apart
                if sentence.phrase.has(words.changes_a_sum) or sentence.phrase.has(words.liability_cap)
                if not any(token.start in caps for token in sentence.phrase.values("MR"))
            ]
        return self._found

    def _deposits_left_out(self, one: Settled, names: set[str]) -> list[str]:
        """A deposit under another article usually counts towards the price, so a balance may be less by it."""
        words, article = self._words, self._catalogue.article
        if not any(words.remainder.search(name) for name in names) and not one.provision.body.has(words.cumulative):
            return []
        return [
            other.provision.clause
            for other in self._catalogue.of_kind(PAY)
            if other.bearer == one.bearer and other.modality == "obligation" and not other.provision.conditions
            if article(other.provision.clause) != article(one.provision.clause)
            if other.provision.sentence.phrase.has(words.paid_ahead)
        ]
