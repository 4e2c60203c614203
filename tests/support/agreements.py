"""Contracts that are drafted from readings, signed and published, on the embedded chain or on a node.

    workspace = make_workspace(tmp_path, clock=Clock())
    published(workspace)                        # the short sale below, as "deal"
    published(workspace, SALE + ESCROW)         # with an escrow that the buyer's confirmation releases
    published(workspace, *example("international-sale"), name="garlic")

Each party gets a key that is named after it, in lower case with hyphens: "seller", "party-a".
"""

import re
from contextlib import contextmanager
from datetime import datetime

import pytest

from aiascg import readings
from aiascg.document import read_text
from aiascg.model.analysis import Analysis
from aiascg.model.document import TitleZone
from aiascg.model.draft import Decisions
from aiascg.model.terms import Key, Party, Terms
from aiascg.workflow import rewriting
from aiascg.workflow.composition import compose
from aiascg.workflow.connection import open_registry
from aiascg.workflow.publishing import publish
from aiascg.workflow.signing import sign
from aiascg.workspace import drafts
from tests.support.clock import Clock
from tests.support.nodes import anvil
from tests.support.services import ROOT
from tests.support.workspaces import PASSPHRASE, make_workspace

PROSE = """Sale of Saffron Threads

Between Zafran Hills Trading Ltd ("Seller") and Quillon Kitchens GmbH ("Buyer").

1. The Buyer shall pay an advance of USD 12,345.67 by 10 March 2027.

2. The Seller shall ship the saffron by 20 April 2027.

3. The Buyer shall pay the balance of USD 76,543.21 within 10 days of shipment.

4. The Buyer may reject the saffron within 14 days of shipment.

5. This contract is governed by the law of Singapore.
"""
SALE = """
0 [Seller] is the party “Zafran Hills Trading Ltd”.
0 [Buyer] is the party “Quillon Kitchens GmbH”.
+ Times are in “Asia/Shanghai”.
1 [Advance payment]: [Buyer] shall pay USD 12,345.67 to [Seller], by 10 March 2027.
2 [Shipment]: [Seller] shall ship [saffron], by 20 April 2027.
3 [Balance payment]: upon [Shipment], [Buyer] shall pay USD 76,543.21 to [Seller], within 10 days.
4 [Rejection]: upon [Shipment], [Buyer] may elect to reject [saffron], within 14 days.
[Seller] = 【卖方】
[Buyer] = 【买方】
[Shipment] = 【装运】
"""
ARBITER = """
+ [Arbiter] is a third party.
+ [Arbiter] acts as the arbiter.
"""
SIGNATURE = "on the signature of the payer, the settlement oracle or the arbiter"


def escrow(release="upon [Shipment]", *, secures="Balance payment", cap="USD 76,543.21", token=None, decimals=18):
    """The reading of an escrow. It needs `ARBITER` beside it."""
    funds = f"the token “{token}”" if token else "the chain's own coin"
    return (
        f"+ Up to {cap} is held in escrow for [{secures}], in {funds} with {decimals} decimals, and is released "
        f"{release}; what remains returns to the payer after 30 June 2027, which the payee may postpone once by "
        "30 days.\n"
    )


ESCROW = ARBITER + escrow()


def hook(upon, address, code_hash):
    return f"+ Once [{upon}] is attested, the contract at “{address}” is called, if its code hash is “{code_hash}”.\n"


def example(name):
    """Its readings and its prose."""
    return tuple((ROOT / "examples" / name / file).read_text("utf-8") for file in ("readings.en.txt", "contract.txt"))


def key_name(terms, party):
    return re.sub(r"\W+", "-", terms.wording(party, "en").lower())


def drafted(workspace, text=SALE, prose=PROSE, *, name="deal", addresses=None):
    """A new revision with exactly these readings. `addresses` are of keys held elsewhere, by key name."""
    terms, keys = readings.parse(text), []
    for party in terms.of_type(Party):
        own = key_name(terms, party.name)
        if own not in (addresses or {}) and own not in workspace.keys.names():
            workspace.keys.new(own, PASSPHRASE)
        if address := addresses[own] if own in (addresses or {}) else workspace.keys.address(own):
            keys.append(Key(party.name, address))
    analysis = Analysis(read_text(prose), TitleZone(None, (), None, None), (), {}, (), Terms((), {}), (), ())
    decisions = rewriting.replace_all(compose(analysis, Decisions()), Terms((*terms.items, *keys), terms.glossary))
    with workspace.store.write() as db:
        after = len(drafts.numbers(db, name))
        return drafts.add(db, name, compose(analysis, decisions), after=after, created=workspace.clock()).draft


def signatories(draft):
    return [key_name(draft.terms, party.name) for party in draft.terms.of_type(Party) if not party.third]


def published(workspace, text=SALE, prose=PROSE, *, name="deal", addresses=None):
    """The agreement's id."""
    for party in signatories(drafted(workspace, text, prose, name=name, addresses=addresses)):
        sign(workspace, name, party, passphrase=PASSPHRASE)
    return publish(workspace, name, passphrase=PASSPHRASE).agreement


class Stage:
    """Workspaces on one kind of chain, with a clock that starts on 1 March 2027."""

    def __init__(self, folder, node=None):
        self.folder, self.node, self.clock, self.opened = folder, node, Clock(), []

    def workspace(self, name="ours", **options):
        options = ({"rpc": self.node.url} if self.node else {}) | options
        self.opened.append(make_workspace(self.folder / name, clock=self.clock, **options))
        return self.opened[-1]

    def move_to(self, time):
        self.clock.set(datetime.fromisoformat(time + "+08:00") if isinstance(time, str) else time)
        if self.node:
            self.node.set_time(self.clock())

    def fund(self, workspace, *keys):
        for key in keys if self.node else ():
            self.node.fund(workspace.keys.address(key))

    def balance(self, workspace, key, *token):
        return open_registry(workspace).balance(workspace.keys.address(key), *token)


@contextmanager
def staged(folder, node=None):
    """A node goes back to where it was, so that tests can share it."""
    snapshot = node.rpc("evm_snapshot") if node else None
    stage = Stage(folder, node)
    stage.move_to(stage.clock())
    yield stage
    for workspace in stage.opened:
        workspace.close()
    if node:
        node.rpc("evm_revert", snapshot)


@pytest.fixture(scope="session")
def early_anvil():
    with anvil("--timestamp", str(int(Clock()().timestamp()) - 86_400)) as node:
        yield node


@pytest.fixture(params=["embedded", "anvil"])
def stage(request, tmp_path):
    """A test that takes it runs on both chains. Import it, with `early_anvil`, in a conftest.py."""
    with staged(tmp_path, request.getfixturevalue("early_anvil") if request.param == "anvil" else None) as made:
        yield made
