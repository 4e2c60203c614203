"""The audit's checks, and what each can find."""

from dataclasses import dataclass
from typing import Literal

from aiascg.model.text import Text

Result = Literal["passed", "failed", "not_checked"]

# In the order in which they run. Each says what passing it shows.
CHECKS = {
    "bundle": Text("The bundle's files are whole and well formed.", "审计包的文件完整且格式正确。"),
    "history": Text("The entries form one unbroken hash chain.", "各条记录构成一条连续的哈希链。"),
    "prose": Text("The contract's text is the one whose hash was published.", "合同原文与已发布的哈希值一致。"),
    "terms": Text("The terms are valid, and each party has its own key.", "条款有效，且各方均有各自的密钥。"),
    "readings": Text("The English and Chinese readings both say exactly those terms.", "中英文释读均与条款完全一致。"),
    "gates": Text(
        "What the chain enforces follows from the terms, and nothing else.", "链上执行的内容均出自条款，别无其他。"
    ),
    "registry": Text("The registry on the chain runs the known code.", "链上的登记合约运行的是已知代码。"),
    "signatures": Text("Every party signed the contract and each amendment.", "各方均已签署合同及每次修订。"),
    "records": Text(
        "Each record was signed by those entitled to, and stands once.", "每条记录均由有权者签署，且无重复。"
    ),
    "attachments": Text("Each attached file is the one that its record names.", "每份附件均与其记录所载一致。"),
    "payouts": Text(
        "Escrow moved only as signed, and agrees with what is owed.", "托管款仅按签署内容划转，且与应付金额相符。"
    ),
    "completeness": Text("The chain has these entries and no others.", "链上的记录与此完全相同。"),
}
NAMES = {
    "bundle": "审计包",
    "history": "历史",
    "prose": "原文",
    "terms": "条款",
    "readings": "释读",
    "gates": "关口",
    "registry": "登记合约",
    "signatures": "签名",
    "records": "记录",
    "attachments": "附件",
    "payouts": "付款",
    "completeness": "完整性",
}
RESULTS: dict[Result, Text] = {
    "passed": Text("passed", "通过"),
    "failed": Text("FAILED", "未通过"),
    "not_checked": Text("not checked", "未核验"),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """`details` are the fault, the reason why it was not checked, or remarks on a check that passed."""

    number: int
    name: str
    result: Result
    details: tuple[Text, ...] = ()


class FaultError(Exception):
    """A check found something wrong."""

    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.message = Text(en, zh)


class NotCheckedError(FaultError):
    """A check lacks what it needs. That is no fault of the agreement."""


def at_entry(index: int, en: str, zh: str) -> FaultError:
    return FaultError(f"Entry {index} {en}.", f"第 {index} 条记录{zh}。")
