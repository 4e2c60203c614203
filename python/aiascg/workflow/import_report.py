"""What an import tells its user."""

from aiascg.engine import authority
from aiascg.model.text import Text
from aiascg.sealing.contract import addresses_of
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow import proposal
from aiascg.workflow.conclusion import tell_delivery
from aiascg.workflow.connection import describe
from aiascg.workflow.context import Workspace
from aiascg.workflow.delivery import Delivery


def tell_published(workspace: Workspace, delivery: Delivery) -> list[Text]:
    running, name = delivery.running, delivery.running.deal.name
    where, report = describe(running.deal.venue), tell_delivery(delivery)
    if running.is_copy:
        count = len(running.ledger.lines)
        said = Text(
            f"It is published on {where.en}, in another workspace, and {count} entries of its history are known here. "
            "What you sign here reaches that chain by `aiascg export`.",
            f"合同已发布至另一工作区的{where.zh}，本工作区已知其 {count} 条历史记录。在此签署的内容须经 "
            "`aiascg export` 送达该链。",
        )
    else:
        said = Text(f"It is published on {where.en}.", f"合同已发布至{where.zh}。")
    if not proposal.is_in_force(running, proposal.latest_draft(workspace, name)):
        report.append(
            Text(
                f"The latest revision is not the one in force. `aiascg amend {name}` shows what it would change.",
                f"最新一稿并非现行有效的版本。可用 `aiascg amend {name}` 查看其变更。",
            )
        )
    return [said, *report]


def tell_revision(name: str, number: int, is_new: bool, latest: int) -> Text:
    if is_new and number == 1:
        return Text(
            f"Imported “{name}”. Read it with `aiascg show {name}`.",
            f"已导入“{name}”。可用 `aiascg show {name}` 阅读。",
        )
    if is_new:
        return Text(
            f"The file changes “{name}”, and is now its revision {number}. Earlier revisions are kept, and signatures "
            f"on them do not count for this one. See the changes with `aiascg diff {name}`.",
            f"该文件修改了“{name}”，现为第 {number} 稿。此前各稿均予保留，其上的签名对本稿无效。可用 "
            f"`aiascg diff {name}` 查看变更。",
        )
    if number == latest:
        return Text(f"The file's draft is the latest revision of “{name}”.", f"文件中的草稿即“{name}”的最新一稿。")
    return Text(
        f"The file's draft is revision {number} of “{name}”, and revision {latest} stays the latest. Send that one.",
        f"文件中的草稿是“{name}”的第 {number} 稿，最新的仍是第 {latest} 稿。请将最新一稿发给对方。",
    )


def tell_signers(workspace: Workspace, name: str, signed: tuple[Text, ...]) -> list[Text]:
    """A draft could name anyone's address as ours, so say whose key is really here."""
    terms = proposal.latest_draft(workspace, name).terms
    addresses, report = addresses_of(terms), []
    if signed:
        who, everyone = listing(list(signed)), len(signed) == len(authority.signatories(terms))
        next_step = (
            Text(f" Next: `aiascg publish {name}`.", f"下一步：`aiascg publish {name}`。") if everyone else Text("", "")
        )
        report.append(Text(f"Signed by {who.en}.{next_step.en}", f"已签署：{who.zh}。{next_step.zh}"))
    ours = [wording(terms, party) for party, address in addresses.items() if workspace.keys.name_of(address)]
    who = listing(ours) if ours else Text("no party to it", "（无）")
    return [*report, Text(f"This workspace holds the key of {who.en}.", f"本工作区持有其密钥的当事方：{who.zh}。")]
