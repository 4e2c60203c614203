"""Credits, caps and exceptions that change a norm from another sentence, where the terms do not apply them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from aiascg.codic import fold
from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import listed
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.payments import SUM_DUE, Owed
from aiascg.extraction.linking.sheet import Sheet, UnsayableError
from aiascg.extraction.linking.sums import Sums
from aiascg.extraction.prose.acts import PAY
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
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
        self._found: list[tuple[Sentence, str, set[str | None]]] | None = None

    def check_exceptions(self, one: Settled) -> None:
        """Asks about a norm that another clause sets aside."""
        provision, asker = one.provision, self._context.asker
        lineage = self._catalogue.lineage(provision.clause)
        clauses = [s.clause for clause in lineage for s in self._exceptions[clause] if s is not provision.sentence]
        if clauses:
            key, words = asker.id_in(provision.clause, "except", provision.number), provision.body.stripped()
            place = (provision.clause, words.span)
            asker.ask(key, "excepted_elsewhere", place, words.words(), [option("tracked")], clauses=listed(clauses))
            if asker.is_left_as_prose(key):
                raise UnsayableError

    def confirmed(self, one: Settled, owed: Owed, each: str | None) -> Owed:
        """The sum as it stands, once a person has said so, or else one that is attested."""
        clauses = self._changing(one, owed, is_billed=each is not None)
        if not clauses:
            return owed
        provision, asker = one.provision, self._context.asker
        key = asker.id_in(provision.clause, "net", provision.number)
        answer = asker.ask(
            key,
            "changed_elsewhere",
            (provision.clause, provision.body.span),
            provision.body.stripped().words(),
            [option("attested"), option("apart")],
            clauses=listed(clauses),
        )
        if asker.is_left_as_prose(key):
            raise UnsayableError
        if answer != "attested":
            return owed
        return replace(owed, amount=self._sums.attested(SUM_DUE, provision.clause, provision.body, each))

    def _changing(self, one: Settled, owed: Owed, is_billed: bool) -> list[str]:
        provision, lang = one.provision, self._sheet.names.lang
        if isinstance(owed.amount, Ref) and isinstance(self._sheet.named.get(owed.amount.id), Fact):
            return []  # whoever attests it allows for them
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
