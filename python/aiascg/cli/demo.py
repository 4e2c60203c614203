"""`aiascg demo`: the real commands, in a throwaway workspace whose clock the story moves."""

import os
import secrets
import shlex
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from aiascg.cli.common import echo

CONTRACT = """\
SALES CONTRACT

This Contract is made on 1 March 2027 between Hailuan Ingredients Co., Ltd. (the "Seller") and Noordvlier Foods B.V. \
(the "Buyer").

1. The Seller shall ship the goods by 20 April 2027.
2. The Seller shall deliver the bill of lading to the Buyer within 5 days after shipment under Clause 1.
3. The Buyer shall pay USD 48,000 to the Seller within 10 days after delivery under Clause 2.
4. This Contract is governed by the law of Hong Kong.
"""
ESCROW = """\
+ [Arbiter] is a third party.
+ [Arbiter] acts as the arbiter.
+ Up to USD 48,000.00 is held in escrow for [{payment}], in the chain's own coin with 18 decimals, and is released \
upon [{delivery}]; what remains returns to the payer after 30 June 2027, which the payee may postpone once by 30 days.
[Arbiter] = 【仲裁人】
"""


class _Story:
    def __init__(self) -> None:
        from aiascg.workflow.context import Workspace

        self._now = datetime.fromisoformat("2027-03-01T10:00+08:00")
        self.workspace = Workspace("workspace", clock=lambda: self._now, cheap_keys=True)

    def scene(self, title: str, time: str | None = None) -> None:
        if time:
            self._now = datetime.fromisoformat(f"{time}+08:00")
        echo(f"\n== {self._now:%Y-%m-%d}  {title}", bold=True, fg="green")

    def run(self, line: str, expect: int = 0) -> None:
        echo(f"\n$ aiascg {line}", bold=True)
        try:
            click.get_current_context().find_root().command.main(shlex.split(line), "aiascg", obj=self.workspace)
        except SystemExit as stop:
            if (stop.code or 0) != expect:
                raise click.ClickException(f"The demo expected exit status {expect}, and got {stop.code}.") from None

    def name_in(self, clause: str) -> str | None:
        from aiascg.workflow.showing import show

        return show(self.workspace, "deal", clauses=[clause]).clauses[0].readings[-1].name


@click.command()
def demo() -> None:
    """Take a sale from its text to its audit, in a throwaway workspace."""
    with TemporaryDirectory(prefix="aiascg-demo-") as folder, chdir(folder), _own_environment():
        story = _Story()
        with story.workspace:
            _agree(story)
            _perform(story)
            _audit(story)


def _agree(story: _Story) -> None:
    story.scene("A seller drafts a sale in English.")
    Path("sale.txt").write_text(CONTRACT, "utf-8")
    for party in ("seller", "buyer", "arbiter"):
        story.run(f"key new {party}")
    story.run("draft sale.txt --name deal --party Seller=seller --party Buyer=buyer --zone Asia/Shanghai")

    story.scene("They add an escrow, and the buyer reads it all in Chinese.")
    Path("escrow.txt").write_text(ESCROW.format(delivery=story.name_in("2"), payment=story.name_in("3")), "utf-8")
    story.run("edit deal --file escrow.txt --party Arbiter=arbiter")
    story.run("show deal --lang zh")

    story.scene("Both sign. The hash goes on the chain, and the buyer funds the escrow.")
    for line in (
        "sign deal --as seller",
        "sign deal --as buyer --lang zh",
        "publish deal",
        "escrow deposit deal --as buyer",
    ):
        story.run(line)


def _perform(story: _Story) -> None:
    story.scene("The seller ships in time, which starts the next duty.", "2027-04-14T16:00")
    Path("bill-of-lading.txt").write_text("Shipped on board, 14 April 2027.\n", "utf-8")
    story.run("evidence deal 1 --as seller --file bill-of-lading.txt")

    story.scene("The bill of lading comes late. On the buyer's word, the escrow pays.", "2027-04-22T11:00")
    story.run("evidence deal 2 --as seller")
    story.run("evidence deal 2 --as buyer")
    story.run("status deal")


def _audit(story: _Story) -> None:
    from aiascg.audit import bundle

    story.scene("An auditor checks everything.")
    story.run("audit deal --bundle deal.zip")

    story.scene("Someone changes the price in the bundle, and the audit fails.")
    members = bundle.unpack(Path("deal.zip").read_bytes())
    forged = {name: data and data.replace(b"48,000", b"18,000") for name, data in members.items()}
    Path("tampered.zip").write_bytes(bundle.pack(forged))
    story.run("audit tampered.zip", expect=1)
    story.scene("The forgery was caught, and the demo is over. docs/tutorial.md takes you through it yourself.")


@contextmanager
def _own_environment() -> Iterator[None]:
    """The user's own node, database and passphrase play no part."""
    own = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("AIASCG_")}
    os.environ["AIASCG_PASSPHRASE"] = secrets.token_hex()
    try:
        yield
    finally:
        del os.environ["AIASCG_PASSPHRASE"]
        os.environ.update(own)
