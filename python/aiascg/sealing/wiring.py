"""Builds the chain's leaves from the terms. Whoever signs, imports or audits builds them again, so none is hidden."""

from collections.abc import Hashable

from aiascg.engine import authority
from aiascg.model.calendars import ZoneTable, seconds
from aiascg.model.errors import InputError
from aiascg.model.evm import ZERO_ADDRESS, Address, ascending, to_hex
from aiascg.model.expressions import Ref
from aiascg.model.gates import NATIVE, EscrowTerms, Gate, Gates, HookCall, Release
from aiascg.model.terms import Escrow, Fact, Hook, Norm, Pay, Terms
from aiascg.sealing import cipher, constants, meanings
from aiascg.sealing.contract import Contract, Meaning, Wiring, addresses_of


def wire(terms: Terms, zone: ZoneTable, secret: bytes, previous: Contract | None = None) -> Wiring:
    """What `previous` had and is unchanged keeps its number. No number is ever given out twice."""
    return _Builder(terms, zone, secret, previous).build()


def parties_with_keys(terms: Terms) -> list[str]:
    """Those who sign, attest or hold an office, and so need an address."""
    speaking = (party for meaning in meanings.for_evidence(terms) for party in meaning.parties)
    offices = (*authority.holders(terms, "arbiter"), *authority.holders(terms, "settlement_oracle"))
    return list(dict.fromkeys((*authority.signatories(terms), *speaking, *offices)))


def _identities(contract: Contract) -> dict[Hashable, int]:
    hooks = zip(contract.terms.of_type(Hook), contract.sealed.wiring.hooks, strict=True)
    return {
        **{(meaning, gate.attesters): number for number, (gate, meaning) in contract.gates.items()},
        **{("escrow", term.secures, leaf.token): number for number, (leaf, term) in contract.escrows.items()},
        **{("hook", hook.upon, hook.address): number for hook, number in hooks},
    }


class _Builder:
    def __init__(self, terms: Terms, zone: ZoneTable, secret: bytes, previous: Contract | None) -> None:
        self.terms, self.zone, self.secret = terms, zone, secret
        self.named = terms.named()
        self.addresses = addresses_of(terms)
        self.numbers = _identities(previous) if previous else {}
        self.used = previous.sealed.wiring.used if previous else 0
        self.gates: dict[Meaning, Gate] = {}

    def build(self) -> Wiring:
        for meaning in meanings.for_evidence(self.terms):
            self.gate(meaning)
        escrows: dict[Ref, EscrowTerms] = {}
        releases: list[Release] = []
        for term in self.terms.of_type(Escrow):
            if term.secures in escrows:
                raise self.refusal(term.secures, "has two escrows. Keep one.", "有两项托管。请只保留一项。")
            escrows[term.secures] = self.escrow(term)
            releases += self.releases(term, escrows[term.secures])
        hooks = self.terms.of_type(Hook)
        numbers = tuple(self.number(("hook", hook.upon, hook.address)) for hook in hooks)
        calls = [call for hook, n in zip(hooks, numbers, strict=True) for call in self.calls(hook, n, escrows)]
        leaves = Gates(tuple(self.gates.values()), tuple(escrows.values()), tuple(releases), tuple(calls))
        return Wiring(leaves, tuple(self.gates), numbers, self.used)

    def number(self, identity: Hashable) -> int:
        if identity not in self.numbers:
            self.used += 1
            self.numbers[identity] = self.used
        return self.numbers[identity]

    def salt(self, number: int) -> str:
        return to_hex(cipher.gate_salt(self.secret, number))

    def address(self, party: str) -> Address:
        if party not in self.addresses:
            raise self.refusal(Ref(party), "has no key. Give it one.", "没有密钥。请为其指定密钥。")
        return self.addresses[party]

    def gate(self, meaning: Meaning) -> Gate:
        if meaning not in self.gates:
            attesters = ascending(tuple(map(self.address, meaning.parties)))
            number = self.number((meaning, attesters))
            self.gates[meaning] = Gate(number, self.salt(number), attesters, meaning.threshold)
        return self.gates[meaning]

    def payment(self, term: Escrow) -> tuple[Pay, str, str]:
        """The secured payment, its payer and its payee."""
        match self.named.get(term.secures.id):
            case Norm(bearer=Ref(payer), modality="obligation", action=Pay(recipient=Ref(payee)) as pay):
                if payer != payee:
                    return pay, payer, payee
        raise self.refusal(
            term.secures,
            "must be one named party's duty to pay another for an escrow to secure it. Rewrite either term.",
            "须为某一指名当事方向另一方付款的义务，方可设立托管。请修改该条款。",
        )

    def escrow(self, term: Escrow) -> EscrowTerms:
        _, payer, payee = self.payment(term)
        arbiters, oracles = (authority.holders(self.terms, office) for office in ("arbiter", "settlement_oracle"))
        if len(arbiters) != 1 or len(oracles) > 1 or {payer, payee} & {*arbiters, *oracles}:
            raise self.refusal(
                term.secures,
                "is in escrow, which needs one arbiter and at most one settlement oracle, neither of them its payer or "
                "payee. Name them so.",
                "设有托管，须有一名仲裁人、至多一名结算预言机，且均不得是付款方或收款方。请照此指定。",
            )
        cap, postponed = constants.to_units(term.cap.value, term), constants.postponed_stop(self.terms, term, self.zone)
        long_stop = seconds(self.zone.end_of(term.long_stop))
        if not cap or postponed is None or not 0 < long_stop <= seconds(postponed):
            raise self.refusal(
                term.secures,
                "has an escrow whose sum, decimals or dates the registry cannot hold. Correct them.",
                "的托管金额、小数位数或日期无法在链上表示。请更正。",
            )
        token = term.token or NATIVE
        number = self.number(("escrow", term.secures, token))
        people = (self.address(payer), self.address(payee), self.address(arbiters[0]))
        oracle = self.address(oracles[0]) if oracles else ZERO_ADDRESS
        return EscrowTerms(number, self.salt(number), token, *people, cap, long_stop, seconds(postponed), oracle)

    def fixed_units(self, term: Escrow) -> int | None:
        """The secured payment's sum, if it is single and known at signing."""
        amount = constants.fixed_sum(self.terms, self.payment(term)[0].amount, self.zone)
        if amount is None or amount.currency != term.cap.currency or self.named[term.secures.id].each:
            return None
        return constants.to_units(amount.value, term)

    def releases(self, term: Escrow, escrow: EscrowTerms) -> list[Release]:
        if term.release is None:
            return []
        if not (total := self.fixed_units(term)):
            raise self.refusal(
                term.secures,
                "is not one fixed sum in the escrow's currency, so no event can release it. Leave the release out, "
                "and the computed sum is paid on a signature.",
                "不是以托管币种计的单笔固定金额，无法由事件释放。请删去释放条件，改为凭签名支付算得的金额。",
            )
        _, payer, payee = self.payment(term)
        triggers = meanings.for_release(self.terms, self.event(term.release), payer, payee)
        return [Release(self.gate(meaning), escrow, min(total, escrow.cap)) for meaning in triggers]

    def calls(self, hook: Hook, number: int, escrows: dict[Ref, EscrowTerms]) -> list[HookCall]:
        """Each way in which the hook can be set off. They share a number, so it is called once."""
        called = (number, self.salt(number), hook.address, hook.code_hash)
        calls = [
            HookCall(*called, self.gate(meaning)) for meaning in meanings.for_hook(self.terms, self.event(hook.upon))
        ]
        for term in self.terms.of_type(Escrow):
            if term.secures == hook.upon and (total := self.fixed_units(term)):
                calls.append(HookCall(*called, escrow=escrows[term.secures], paid=total))
        return calls

    def event(self, ref: Ref) -> Fact | Norm:
        """The chain cannot read a payload, so what it acts on must be one outcome that happens once."""
        match term := self.named.get(ref.id):
            case Fact(kind="event", recurring=False, each=None):
                return term
            case Norm(each=None, bearer=Ref()) if term.modality != "prohibition":
                if not authority.follows_from_terms(term):
                    return term
        raise self.refusal(
            ref,
            "is not a single event that someone attests, so it cannot release an escrow or call a hook. Name one.",
            "不是可由人证明的单一事件，不能用于释放托管或调用钩子合约。请另行指定。",
        )

    def refusal(self, ref: Ref, en: str, zh: str) -> InputError:
        wording = self.terms.wording
        return InputError("cannot-seal", f"[{wording(ref.id, 'en')}] {en}", f"【{wording(ref.id, 'zh')}】{zh}")
