import sqlite3
from contextlib import closing

import pytest

from aiascg.model.errors import AiascgError
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.auditing import run_audit
from aiascg.workflow.escrow_view import escrow_balance
from aiascg.workflow.status import status

COIN = 10**18


def norm(workspace, name, member="", **options):
    return next(n for n in status(workspace, "deal", **options).norms if (n.name, n.member) == (name, member))


def held(workspace):
    """The escrow's balance, and what it has paid and returned."""
    (escrow,) = escrow_balance(workspace, "deal")
    return tuple(str(amount.value) for amount in (escrow.balance, escrow.paid, escrow.returned))


def entries(workspace):
    return len(open_agreement(workspace, "deal").ledger.lines)


def audited(workspace):
    report = run_audit(workspace, "deal")
    assert report.passed, [check for check in report.checks if check.result == "failed"]


def told(outcome):
    return " ".join(sentence.en for sentence in outcome.report)


def refused(code, function, *arguments, **options):
    with pytest.raises(AiascgError) as caught:
        function(*arguments, **options)
    assert caught.value.code.replace("_", "-") == code, caught.value
    assert caught.value.message.zh != caught.value.message.en
    return str(caught.value)


def contents(workspace):
    """All that the workspace stores."""
    found = {path.name: path.read_bytes() for path in workspace.path.glob("content/*")}
    for path in workspace.path.rglob("*.sqlite"):
        with closing(sqlite3.connect(path)) as db:
            found[path.name] = [line for line in db.iterdump() if line.startswith("INSERT")]
    return found
