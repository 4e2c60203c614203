"""`escrow` and its commands."""

from pathlib import Path
from typing import Any

import click

from aiascg.cli.acting import Acting, acting, show, write_json
from aiascg.cli.common import F, echo, echo_json, open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang, Text


def which_option(command: F) -> F:
    text = "The payment that the escrow secures, by clause or name, if there are several."
    return click.option("--for", "escrow", metavar="PAYMENT", help=text)(command)


def reference_option(command: F) -> F:
    return click.option("--reference", default="", help="Tells it from an earlier one of the same sum.")(command)


def split_options(command: F) -> F:
    command = click.option("--refund", metavar="SUM", help='What goes back to the payer, or "rest".')(command)
    return click.option("--pay", metavar="SUM", help='What goes to the payee, "owed" or "rest".')(command)


def _move(act: Acting, **order: Any) -> None:
    from aiascg.workflow import payouts

    if order["pay"] is None and order["refund"] is None:
        raise click.UsageError("Give --pay, --refund or both.")
    act.run(payouts.pay_out, payouts.prepare_payout, **order)


@click.group()
@place_options
def escrow() -> None:
    """Deposit, pay out and return the funds that the terms hold in escrow."""


@escrow.command()
@click.argument("name")
@report_options
@place_options
def balance(name: str, lang: Lang, as_json: bool) -> None:
    """Show what each escrow holds."""
    from aiascg.workflow.escrow_view import escrow_balance

    states = escrow_balance(open_workspace(), name)
    if as_json:
        echo_json(states)
    else:
        echo(
            "\n".join(state.text[lang] for state in states)
            or Text("The terms have no escrow.", "条款中没有托管。")[lang]
        )


@escrow.command()
@click.argument("name")
@click.option("--as", "party", required=True, metavar="WHO", help="The payer, or its key.")
@click.option("--amount", metavar="SUM", help="By default, what the escrow still lacks.")
@reference_option
@which_option
@click.option(
    "--transactions",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Send nothing, and write here the transactions for the payer's own wallet.",
)
@report_options
@place_options
def deposit(name: str, party: str, transactions: Path | None, lang: Lang, as_json: bool, **order: Any) -> None:
    """Fund the escrow, as its payer."""
    from aiascg.workflow import deposits

    if transactions is None:
        show(deposits.deposit(open_workspace(), name, party, passphrase=passphrase, **order), lang, as_json)
        return
    calls = deposits.prepare_deposit(open_workspace(), name, party, **order)
    write_json(
        transactions, [{"to": call.to, "data": f"0x{call.data.hex()}", "value": hex(call.value)} for call in calls]
    )
    send = Text(
        f"Send the transactions from the payer's wallet, in order. Then run `aiascg escrow execute {name}`.",
        f"请用付款方的钱包依次发送这些交易，再运行 `aiascg escrow execute {name}`。",
    )
    echo((send if calls else Text("That is deposited already.", "该款项此前已存入。"))[lang], err=True)


@escrow.command()
@acting
@click.option("--amount", default="owed", metavar="SUM", help="By default, what the statement shows as owed.")
@click.option("--member", default="", help="Which of a series, such as 2027-03. By default, the oldest debts first.")
@reference_option
@which_option
def pay(act: Acting, amount: str, **order: Any) -> None:
    """Pay the payee, as the payer, the settlement oracle or the arbiter."""
    _move(act, pay=amount, refund=None, **order)


@escrow.command()
@acting
@click.option("--amount", default="rest", metavar="SUM", help="By default, all that it holds.")
@reference_option
@which_option
def refund(act: Acting, amount: str, **order: Any) -> None:
    """Give funds back to the payer, as the payee or the arbiter.

    After the long-stop date the rest goes back on anyone's request, with no --as.
    """
    from aiascg.workflow.escrow import return_after_long_stop

    if act.party is None:
        outcome = return_after_long_stop(open_workspace(), act.name, escrow=order["escrow"], passphrase=passphrase)
        show(outcome, act.lang, act.as_json)
    else:
        _move(act, pay=None, refund=amount, **order)


@escrow.command()
@acting
@split_options
@click.option("--member", default="", help="Which of a series the payment is for.")
@reference_option
@which_option
def rule(act: Acting, **order: Any) -> None:
    """Divide the funds, as the arbiter."""
    _move(act, **order)


@escrow.command()
@acting
@split_options
@click.option("--pay-to", metavar="ADDRESS", help="Where the payee's part goes, if not to its key.")
@click.option("--refund-to", metavar="ADDRESS", help="Where the payer's part goes, if not to its key.")
@click.option("--member", default="", help="Which of a series the payment is for.")
@reference_option
@which_option
def settle(act: Acting, **order: Any) -> None:
    """Divide the funds by agreement. Every party runs the same command."""
    _move(act, together=True, **order)


@escrow.command()
@acting
@which_option
def postpone(act: Acting, escrow: str | None) -> None:
    """Move the long-stop date by the signed period, once, as the payee."""
    from aiascg.workflow import escrow as flow

    act.run(flow.postpone, flow.prepare_postponement, escrow=escrow)


@escrow.command()
@click.argument("name")
@click.option("--as", hidden=True, expose_value=False)  # it needs no signature, but people give one by habit
@report_options
@place_options
def execute(name: str, lang: Lang, as_json: bool) -> None:
    """Pay what is released, return what has lapsed, call hooks, and send credits to their owners. Anyone may."""
    from aiascg.workflow import escrow as flow

    show(flow.execute(open_workspace(), name, passphrase=passphrase), lang, as_json)


escrow.add_command(
    click.Command(
        "withdraw",
        callback=execute.callback,
        params=execute.params,
        help="Send what has been credited to its owners, if that failed before. Anyone may.",
    )
)
