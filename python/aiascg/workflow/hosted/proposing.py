"""One side's changes to the prose or the terms. Each is a revision, made on the one that its author saw."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from sqlalchemy import Connection

from aiascg.model.addresses import parse_address
from aiascg.model.document import Document
from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError
from aiascg.model.hml import Corrections
from aiascg.model.terms import Key, Party, Terms
from aiascg.sealing.contract import addresses_of
from aiascg.sealing.sealer import wording
from aiascg.workflow import drafting, rewriting
from aiascg.workflow.composition import compose
from aiascg.workflow.context import Workspace
from aiascg.workflow.drafting import Revised
from aiascg.workflow.edits import Editor, Edits
from aiascg.workflow.hosted import seats
from aiascg.workflow.hosted.people import DeniedError, User, now
from aiascg.workflow.hosted.seats import Seat
from aiascg.workflow.reader import Reader
from aiascg.workspace import concepts, drafts, members, negotiation, people


def start(
    workspace: Workspace,
    user: User,
    name: str,
    document: Document,
    edits: Edits,
    title: str = "",
    alongside: drafting.Alongside | None = None,
) -> Revised:
    """A new contract, of which the user is the one member."""
    editor = drafting.reread(workspace, document, None, _remembered(workspace, user))

    def record(db: Connection, number: int) -> None:
        _check_keys(Terms((), {}), editor.draft.terms, None)
        members.open_matter(db, name, user.id, title, now())
        if alongside:
            alongside(db, number)

    return drafting.revise(workspace, name, None, editor, edits, user.name, record)


def propose(
    workspace: Workspace, seat: Seat, base: int, edits: Edits, note: str = "", prose: Mapping[str, str] | None = None
) -> Revised:
    """`prose` gives clauses new words, before the `edits` apply."""
    before = revision_seen(workspace, seat, base)
    if prose:
        document = _reworded(before.draft, prose)
        editor = drafting.reread(workspace, document, before.draft, Corrections())
    else:
        editor = Editor(workspace, Reader(workspace), before.draft)
    editor.keeps_ids = True  # seats, approvals and evidence go by them
    return _revise(workspace, seat, before, editor, edits, note)


def propose_text(
    workspace: Workspace,
    seat: Seat,
    base: int,
    document: Document,
    note: str = "",
    alongside: drafting.Alongside | None = None,
) -> Revised:
    """Decisions about the clauses that stay as they were still hold."""
    before = revision_seen(workspace, seat, base)
    editor = drafting.reread(workspace, document, before.draft, Corrections())
    return _revise(workspace, seat, before, editor, Edits(), note, alongside=alongside)


def restore(workspace: Workspace, seat: Seat, base: int, number: int, note: str = "") -> Revised:
    """An earlier revision becomes the latest, with the keys as they are now."""
    before = revision_seen(workspace, seat, base)
    with workspace.store.read() as db:
        old = drafts.revision(db, seat.contract, number).draft
    keys, parties = before.draft.terms.of_type(Key), {party.name for party in old.terms.of_type(Party)}
    if stale := [key for key in old.terms.of_type(Key) if key not in keys]:
        old = compose(old.analysis, rewriting.remove_terms(old, stale))
    if kept := tuple(key for key in keys if key.party in parties and key not in old.terms.items):
        old = compose(old.analysis, rewriting.add_terms(old, Terms(kept, old.terms.glossary)))
    return _revise(workspace, seat, before, Editor(workspace, Reader(workspace), old), Edits(), note)


def set_key(workspace: Workspace, seat: Seat, address: str) -> Revised:
    """The key of the seat's own party. It overwrites nobody's work, so it needs no base."""
    key = Key(seat.own_party(), parse_address(address))
    with workspace.store.read() as db:
        before = drafts.latest(db, seat.contract)
    draft = before.draft
    seats.party_in(draft.terms, key.party)
    holders = [party for party, held in addresses_of(draft.terms).items() if held == key.address]
    if others := [wording(draft.terms, party) for party in holders if party != key.party]:
        raise ConflictError(
            "shared-key",
            f"That is the key of {others[0].en}. Each party needs its own.",
            f"该密钥属于{others[0].zh}。每一方须使用各自的密钥。",
        )
    if not holders:
        draft = compose(draft.analysis, rewriting.add_terms(draft, Terms((key,), draft.terms.glossary)))

    def bind(db: Connection, _number: int) -> None:
        members.bind(db, seat.contract, key.party)

    try:
        editor = Editor(workspace, Reader(workspace), draft)
        return _revise(workspace, seat, before, editor, Edits(), "", own_key=True, alongside=bind)
    except ConflictError as error:
        if error.code != "stale-revision":
            raise
    return set_key(workspace, seat, address)


def revision_seen(workspace: Workspace, seat: Seat, base: int) -> drafts.Revision:
    """The latest revision, if it is the one that the person was looking at."""
    with workspace.store.read() as db:
        latest = drafts.latest(db, seat.contract)
    drafting.check_base(seat.contract, latest, base)
    return latest


def _remembered(workspace: Workspace, user: User) -> Corrections:
    """A person's own, for their own new contracts. Those of the command line are the owner's."""
    with workspace.store.read() as db:
        own, local = people.corrections(db, user.id), concepts.corrections(db) if user.owner else Corrections()
    return Corrections(local.splits | own.splits, local.senses | own.senses)


def _reworded(draft: Draft, prose: Mapping[str, str]) -> Document:
    from aiascg.document.decoding import normalised
    from aiascg.document.limits import check_length
    from aiascg.document.structure import structure

    rewriting.check_clauses(draft, prose)
    document = draft.analysis.document
    text = document.text
    for clause in sorted((c for c in document.clauses if c.id in prose), key=lambda c: c.span, reverse=True):
        before, words, after = text[: clause.span.start], normalised(prose[clause.id]).strip(), text[clause.span.end :]
        if words and not clause.text:  # under a bare heading
            words = f"\n{words}\n" if after[:1].strip() else f"\n{words}"
        text = before + words + after
    check_length("The text", len(text))
    return replace(structure(text), notes=document.notes)


def _revise(
    workspace: Workspace,
    seat: Seat,
    before: drafts.Revision,
    editor: Editor,
    edits: Edits,
    note: str,
    *,
    own_key: bool = False,
    alongside: Callable[[Connection, int], None] | None = None,
) -> Revised:
    def record(db: Connection, number: int) -> None:
        seats.hold(db, seat)
        old, new = before.draft.terms, editor.draft.terms
        _check_seats(db, seat, old, new)
        _check_keys(old, new, seat.party if own_key else None)
        if number != before.number:
            negotiation.add_proposal(db, seat.contract, number, seat.party, note)
        people.remember(db, seat.user.id, editor.corrected)
        if alongside:
            alongside(db, number)

    return drafting.revise(workspace, seat.contract, before, editor, edits, seat.user.name, record)


def _check_seats(db: Connection, seat: Seat, old: Terms, new: Terms) -> None:
    """Nobody unseats another by rewriting the parties. Someone who is still alone just chooses a side again."""
    were, are = ({party.name: party.third for party in terms.of_type(Party)} for terms in (old, new))
    everyone = [member for member, _ in members.of_contract(db, seat.contract)]
    for party in {member.party for member in everyone if member.party in were}:
        if party is None or are.get(party) == were[party]:
            continue
        if len(everyone) > 1:
            name = wording(old, party)
            raise ConflictError(
                "party-in-use",
                f"Someone acts for {name.en}, so it must stay a party under that name. Nothing was changed.",
                f"已有人代表{name.zh}，该方须以原名称保留为当事人。未作任何修改。",
            )
        members.vacate(db, seat.contract, party)
        members.revoke_invitations(db, seat.contract)
        members.change(db, seat.contract, seat.user.id, party=None, bound=False)


def _check_keys(old: Terms, new: Terms, own: str | None) -> None:
    """Readings can state keys too, so this looks at the result and not at the request."""
    were = addresses_of(old)
    wanted = {(key.party, key.address) for key in new.of_type(Key)}
    kept = {(party.name, were[party.name]) for party in new.of_type(Party) if party.name in were}
    for party, _ in sorted(wanted ^ kept):
        if party != own:
            name = wording(new, party)
            raise DeniedError(
                "not-your-key",
                f"This would change the key of {name.en}. Each party sets its own, when it signs. Nothing was changed.",
                f"此项修改会更改{name.zh}的密钥。各方只能在签署时自行设置密钥。未作任何修改。",
            )
