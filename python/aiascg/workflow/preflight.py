"""The last look before a contract or an amendment is signed."""

from aiascg.model.calendars import seconds
from aiascg.model.draft import Draft
from aiascg.model.errors import InputError
from aiascg.model.terms import Hook
from aiascg.model.text import Text
from aiascg.sealing.contract import Contract
from aiascg.workflow import reporting
from aiascg.workflow.agreement import chain_time, is_within_reach, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workspace.agreements import Deal


def review(workspace: Workspace, deal: Deal, draft: Draft, contract: Contract) -> list[Text]:
    """Raises what blocks signing, and returns what the signer should know."""
    from aiascg.workflow.checking import before_signing

    findings = before_signing(draft, workspace)
    if is_within_reach(workspace, deal):
        check_against_chain(workspace, deal, contract)
    notes = [Text("Findings that are still open:", "尚未处理的检查结果："), *findings] if findings else []
    for leaf, _ in contract.escrows.values():
        if leaf.long_stop < seconds(chain_time(workspace, deal)):
            day = reporting.when(contract, leaf.long_stop)
            notes.append(
                Text(
                    f"An escrow's long-stop date, {day.en}, has passed, so nothing can be deposited in it.",
                    f"有一项托管的最后期限（{day.zh}）已过，无法再存入款项。",
                )
            )
    return notes


def check_against_chain(workspace: Workspace, deal: Deal, contract: Contract) -> None:
    """Wrong decimals would move a sum by powers of ten, and a wrong code hash would stop a hook for good."""
    for _, escrow in contract.escrows.values():
        if escrow.token and (decimals := registry_of(workspace, deal).token_decimals(escrow.token)) != escrow.decimals:
            raise InputError(
                "wrong-decimals",
                f"The terms give the escrow's token {escrow.decimals} decimals, but it has {decimals}. Correct them.",
                f"条款载明托管代币有 {escrow.decimals} 位小数，实际为 {decimals} 位。请更正条款。",
            )
    for hook in contract.terms.of_type(Hook):
        if (found := registry_of(workspace, deal).code_hash(hook.address)) != hook.code_hash.lower():
            raise InputError(
                "wrong-code-hash",
                f"The code at {hook.address} has the hash {found}, and not the one in the terms. Correct them.",
                f"{hook.address} 的代码哈希值为 {found}，与条款所载不符。请更正条款。",
            )
