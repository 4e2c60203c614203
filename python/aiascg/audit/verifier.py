"""The numbered checks. Each method bears the name of its check in `CHECKS`, and returns its remarks."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec

from aiascg import engine
from aiascg.audit import bundle
from aiascg.audit.bundle import HISTORY, MANIFEST, PROSE, Manifest, Members, Row
from aiascg.audit.escrow import check_escrow
from aiascg.audit.verdicts import CHECKS, FaultError, NotCheckedError, Verdict, at_entry
from aiascg.chain import Registry
from aiascg.chain.reading import History
from aiascg.ipfs import cid_of
from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.model.evm import from_hex, keccak, to_hex
from aiascg.model.history import ATTESTED, Amended, Attested, Entry, Event, Head, PaidOut, Published, head_of
from aiascg.model.statement import Statement
from aiascg.model.text import Text
from aiascg.model.typed_data import Payout, signed_by_key
from aiascg.sealing import payloads, sealer
from aiascg.sealing.contract import Contract, Venue, decode_format
from aiascg.sealing.ledger import Ledger, Line
from aiascg.sealing.messages import needed, signed_in

# The auditor's own node for a chain, or None if there is none to ask.
Connect = Callable[[Venue], Registry | None]

_LAST_FOUNDATION = "records"  # after a fault up to this check, the others would have nothing sound to rest on
_LATEST_TIME = 2**37
_ROWS = msgspec.json.Decoder(Row)
_EMBEDDED = Text(
    "This is an embedded chain. Whoever holds it controls its clock and its history, so this shows integrity and not "
    "independence.",
    "这是内置链，其持有者可控制其时钟与历史，故本审计只能证明数据完整，不能证明其独立性。",
)


@dataclass(frozen=True)
class Audit:
    """`ledger` and `statement` are None if the history could not be trusted."""

    verdicts: tuple[Verdict, ...]
    ledger: Ledger | None
    statement: Statement | None

    @property
    def passed(self) -> bool:
        return all(verdict.result != "failed" for verdict in self.verdicts)


def verify(members: Members, connect: Connect, *, packed: bytes | None = None, with_attachments: bool = True) -> Audit:
    """`packed` is the file that the members came from. Without attachments, those that are absent are no fault."""
    verifier, verdicts, sound = _Verifier(members, connect, packed, with_attachments), [], True
    for number, name in enumerate(CHECKS, 1):
        if not sound:
            verdicts.append(Verdict(number, name, "not_checked"))
            continue
        try:
            verdicts.append(Verdict(number, name, "passed", tuple(getattr(verifier, name)() or ())))
        except NotCheckedError as lack:
            verdicts.append(Verdict(number, name, "not_checked", (lack.message,)))
        except FaultError as fault:
            verdicts.append(Verdict(number, name, "failed", (fault.message,)))
            sound = number > list(CHECKS).index(_LAST_FOUNDATION) + 1
    return Audit(tuple(verdicts), verifier.ledger if sound else None, verifier.statement if sound else None)


def _as_fault(error: InputError) -> FaultError:
    return FaultError(error.message.en, error.message.zh)


def _wrong_file(name: str, en: str, zh: str) -> FaultError:
    return FaultError(f"The file {name} {en}.", f"文件 {name} {zh}。")


class _Verifier:
    def __init__(self, members: Members, connect: Connect, packed: bytes | None, with_attachments: bool) -> None:
        self._members, self._connect, self._packed, self._with_attachments = members, connect, packed, with_attachments
        self._used = {MANIFEST, HISTORY, PROSE}
        self._contracts: list[Contract] = []
        self._on_chain: History | None = None
        self._now: datetime | None = None

    def _file(self, name: str) -> bytes:
        self._used.add(name)
        if (data := self._members.get(name)) is None:
            raise _wrong_file(name, "is missing", "缺失")
        return data

    def bundle(self) -> None:
        for name, data in self._members.items():
            if data is None:
                raise _wrong_file(name, "was altered or damaged", "已被改动或损坏")
        if self._packed and bundle.is_altered(self._packed, self._members):
            raise FaultError("The ZIP file's own headers were altered.", "ZIP 文件自身的头部已被改动。")
        try:
            self._manifest = decode_format(self._file(MANIFEST), Manifest, bundle.BUNDLE_FORMAT, MANIFEST)
            agreement = to_hex(from_hex(self._manifest.agreement, 32))
            rows = _ROWS.decode_lines(self._file(HISTORY))
            self._entries = [Entry(agreement, row.index, row.kind, row.time, from_hex(row.body)) for row in rows]
        except InputError as error:
            raise error if error.code == "unknown-format" else _as_fault(error) from None
        except ValueError:
            raise _wrong_file(f"{MANIFEST} / {HISTORY}", "cannot be read", "无法读取") from None
        manifest = codec.encode(msgspec.structs.replace(self._manifest, agreement=agreement))
        for name, canonical in ((MANIFEST, manifest), (HISTORY, bundle.history_bytes(self._entries))):
            if self._file(name) != canonical:
                raise _wrong_file(name, "is not in its canonical form", "不是规范格式")

    def history(self) -> None:
        earliest = 0
        for place, entry in enumerate(self._entries):
            if entry.index != place:
                raise at_entry(place, "is missing or out of its place", "缺失或顺序有误")
            if not (earliest <= entry.time < _LATEST_TIME and 0 <= entry.kind < 256):
                raise at_entry(place, "has an impossible time or kind", "的时间或类型不可能成立")
            earliest = entry.time
        if not self._entries or head_of(self._entries) != Head(self._manifest.head, self._manifest.count):
            raise FaultError(
                "The entries do not hash to the bundle's head: one was altered, dropped or added.",
                "各条记录的哈希值与审计包所载不符：有记录被改动、删除或添加。",
            )
        try:
            events = [(entry.index, entry.event) for entry in self._entries if entry.kind != ATTESTED]
        except InputError as error:
            raise _as_fault(error) from None
        self._versions = [event for _, event in events if isinstance(event, Published | Amended)]
        if [index for index, event in events if isinstance(event, Published)] != [0]:
            raise at_entry(0, "must be the publication, and the only one", "须为唯一的发布记录")

    def prose(self) -> None:
        for number, event in enumerate(self._versions):
            data = self._file(name := bundle.contract_path(number))
            if to_hex(keccak(data)) != event.version.contract_hash:
                raise _wrong_file(name, "is not the contract whose hash was published", "不是已发布哈希值所对应的合同")
            try:
                contract = Contract.decode(data)
            except InputError as error:
                raise error if error.code == "unknown-format" else _as_fault(error) from None
            if cid_of(contract.encrypted) != event.message.cid:
                raise _wrong_file(name, "is not what the signed CID names", "与所签署的 CID 不符")
            if contract.sealed.prose.hides_words():
                raise _wrong_file(name, "has words outside all its clauses", "含有不属于任何条款的文字")
            self._contracts.append(contract)
        if self._file(PROSE) != self._contracts[-1].sealed.prose.text.encode():
            raise _wrong_file(PROSE, "is not the text that was signed", "不是所签署的原文")

    def terms(self) -> None:
        for contract in self._contracts:
            try:
                sealer.check_signable(contract.sealed.prose, contract.terms, signed=True)
            except InputError as error:
                raise _as_fault(error) from None

    @cached_property
    def _differences(self) -> set[str]:
        try:
            pairs = zip(self._contracts, (None, *self._contracts), strict=False)
            return {part for contract, previous in pairs for part in sealer.differences(contract, previous)}
        except InputError as error:
            raise _as_fault(error) from None

    def readings(self) -> None:
        if self._differences & {"grammar", "readings"}:
            raise FaultError(
                "The signed readings are not those of the signed terms.", "所签署的释读与所签署的条款不符。"
            )

    def gates(self) -> Iterator[Text]:
        roots = [contract.version.hash() for contract in self._contracts] if self._differences <= {"zone"} else []
        if roots != [event.version.hash() for event in self._versions] or roots[0] != self._manifest.agreement:
            raise FaultError(
                "The gates or the parties on the chain are not those that the terms give.",
                "链上的关口或当事方与条款所定不符。",
            )
        if self._differences:
            yield Text(
                "The signed UTC offsets differ from today's time zone data. The signed ones bind, and were used.",
                "所签署的时区偏移与现行时区数据不同。以所签署者为准，本审计亦按其计算。",
            )

    def registry(self) -> Iterator[Text]:
        try:
            if (registry := self._connect(self._contracts[0].venue)) is None:
                raise self._without_node()
            registry.check_code()
        except InputError as error:
            raise _as_fault(error) if error.code == "not-a-registry" else error from None
        self._on_chain, self._now = registry.history(self._manifest.agreement), registry.now()
        yield Text(f"Its code hash is {registry.code_hash()}.", f"其代码哈希值为 {registry.code_hash()}。")

    def _without_node(self) -> NotCheckedError:
        if self._contracts[0].venue.is_embedded:
            return NotCheckedError("The embedded chain is not in this workspace.", "内置链不在本工作区。")
        return NotCheckedError(
            "No node was asked. Name one that you trust with --rpc URL.",
            "未查询节点。请用 --rpc URL 指定您信任的节点。",
        )

    @cached_property
    def ledger(self) -> Ledger:
        contracts = {contract.hash: contract for contract in self._contracts}
        try:
            return Ledger(self._entries, lambda hash_, _cid: contracts[hash_])
        except InputError as error:
            raise _as_fault(error) from None

    @cached_property
    def statement(self) -> Statement:
        """Only a chain that is known to have no later entry can speak for the time since the last."""
        last, contract = self._entries[-1].recorded, self.ledger.contract
        is_current = self._on_chain and self._on_chain.head == Head(self._manifest.head, self._manifest.count)
        at = max(last, self._now) if self._now and is_current else last
        return engine.evaluate(contract.terms, self.ledger.records, at, contract.zone)

    def signatures(self) -> None:
        self._check_signed(line for line in self.ledger.lines if isinstance(line.event, Published | Amended))

    def records(self) -> Iterator[Text]:
        self._check_signed(line for line in self.ledger.lines if not isinstance(line.event, Published | Amended))
        seen = set()
        for line in self.ledger.lines:
            if line.record is None or not isinstance(line.event, Attested):
                continue
            if line.record.id in seen:
                raise at_entry(line.entry.index, "repeats an earlier one", "与此前的记录重复")
            seen.add(line.record.id)
            if line.record.claim is None:
                who, index = _signers(line), line.entry.index
                yield Text(
                    f"Entry {index}, signed by {who.en}, is unreadable and establishes nothing.",
                    f"第 {index} 条记录由{who.zh}签署，无法读取，不证明任何事项。",
                )

    def _check_signed(self, lines: Iterable[Line]) -> None:
        domain = self._contracts[0].venue.domain
        for line in lines:
            if (signed := signed_in(line.event)) is None:
                continue
            index, message = line.entry.index, signed.message
            in_force = self.ledger.lines[max(index - 1, 0)].contract
            need, valid = (
                needed(_effect(line.event) or message, in_force, line.contract),
                signed.valid_at(line.entry.time),
            )
            entitled = {signature.signer for signature in valid}.intersection(need.signers if need else ())
            if need is None or not need.count <= len(entitled) == len(signed.signatures):
                raise at_entry(index, "lacks a signature that it needs", "缺少必要的签名")
            # A contract wallet may have changed since, but the known registry asked it before it took the entry.
            for signature in valid:
                if not (signed_by_key(domain, message, signature) or self._is_on_chain(line.entry)):
                    raise at_entry(
                        index,
                        f"has a signature that is not by the key {signature.signer}. If that is a contract wallet, "
                        "only a node can vouch for it: add --rpc URL",
                        f"的签名并非出自密钥 {signature.signer}。如其为合约钱包，须由节点核实：请加上 --rpc URL",
                    )

    def _is_on_chain(self, entry: Entry) -> bool:
        theirs = self._on_chain.entries[entry.index : entry.index + 1] if self._on_chain else ()
        return any((each.kind, each.time, each.body) == (entry.kind, entry.time, entry.body) for each in theirs)

    def attachments(self) -> None:
        absent = 0
        for line in self.ledger.lines:
            for attachment, key in bundle.attachments_of(line):
                self._used.add(name := bundle.attachment_path(attachment))
                data = self._members.get(name)
                if data is None and not self._with_attachments:
                    absent += 1
                elif (
                    data is None
                    or hashlib.sha256(data).hexdigest() != attachment.sha256
                    or cid_of(payloads.encrypt_attachment(key, data)) != attachment.cid
                ):
                    who = _signers(line)
                    raise at_entry(
                        line.entry.index,
                        f"by {who.en} names the file “{attachment.name}”, which is missing or altered",
                        f"（{who.zh}）所附的文件“{attachment.name}”缺失或已被改动",
                    )
        for name in sorted(self._members.keys() - self._used):
            raise _wrong_file(name, "belongs to no record", "不属于任何记录")
        if absent:
            raise NotCheckedError(
                f"Attached files that could not be fetched: {absent}. Set `ipfs` to a node that has them.",
                f"有 {absent} 份附件无法取得。请将 `ipfs` 设置为存有这些文件的节点。",
            )

    def payouts(self) -> list[Text]:
        return check_escrow(self.ledger, self.statement)

    def completeness(self) -> Iterator[Text]:
        embedded = [_EMBEDDED] if self._contracts[0].venue.is_embedded else []
        if (chain := self._on_chain) is None:
            doubt = Text(
                "Entries could have been dropped, reordered or redated, and the hashes made anew.",
                "不能排除记录被删除、调序或改期后重新计算哈希值的可能。",
            )
            said = sealer.listing([self._without_node().message, doubt, *embedded], " ", "")
            raise NotCheckedError(said.en, said.zh)
        for entry in self._entries:
            if not self._is_on_chain(entry):
                raise at_entry(entry.index, "is not the one that the chain has", "与链上的记录不同")
        final = sum(entry.block <= chain.final_block for entry in chain.entries)
        if final > len(self._entries):
            raise FaultError(
                f"The chain has {final} entries, and {len(self._entries)} are here. The rest are later, or withheld.",
                f"链上有 {final} 条记录，此处只有 {len(self._entries)} 条。其余记录或为此后发生，或被隐瞒。",
            )
        yield Text(f"Compared at the final block {chain.final_block}.", f"已与最终区块 {chain.final_block} 核对。")
        if pending := len(chain.entries) - final:
            yield Text(f"Later entries that are not final yet: {pending}.", f"其后另有 {pending} 条记录尚未最终确定。")
        yield from embedded


def _effect(event: Event) -> Payout | None:
    """A payout needs authority for what it moved, and none for a total that was reached before."""
    if isinstance(event, PaidOut) and event.message:
        return msgspec.structs.replace(event.message, total_paid=event.paid, total_refunded=event.refunded)
    return None


def _signers(line: Line) -> Text:
    return sealer.listing(
        [sealer.wording(line.contract.terms, party) for party in (line.record.signers if line.record else ())]
    )
