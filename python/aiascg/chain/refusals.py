"""Why the registry refused, as a sentence in each language."""

import re
from datetime import UTC, datetime

from aiascg.chain import abi
from aiascg.model.errors import ConflictError
from aiascg.model.evm import checksummed, to_hex, word

_YEAR_10000 = 253_402_300_800

# Sums are in the token's smallest unit, since the registry knows no currency.
SENTENCES = {
    "AlreadyPublished": ("Agreement {0} is already published.", "协议 {0} 已经发布。"),
    "NotPublished": (
        "Agreement {0} is not on this chain. Publish it first.",
        "协议 {0} 不在此链上。请先发布。",
    ),
    "NotInAgreement": (
        "This is not part of the current version of agreement {0}. If it was amended, get the new version.",
        "此项不属于协议 {0} 的当前版本。如协议已修订，请获取新版本。",
    ),
    "NotCurrentVersion": (
        "Agreement {0} has been amended since. Get its current version, and sign again.",
        "协议 {0} 此后已被修订。请获取当前版本并重新签署。",
    ),
    "VersionAlreadyUsed": (
        "Agreement {0} has had exactly this version before. Seal the amendment anew.",
        "协议 {0} 曾使用过完全相同的版本。请重新封存修订。",
    ),
    "MalformedSubmission": (
        "The evidence is not in the registry's form, which allows a fact up to 255 attesters. Make it anew.",
        "证据不符合登记合约的格式（每项事实最多 255 位证明人）。请重新生成。",
    ),
    "SignersNotAscending": (
        "The list of signers is empty, out of order or names someone twice. Seal the contract anew.",
        "签署人列表为空、顺序有误或有重复。请重新封存合同。",
    ),
    "WrongSignatureCount": (
        "{1} signatures are needed and {0} were given. Collect one from each signer.",
        "需要 {1} 个签名，实际提供了 {0} 个。请向每位签署人收集签名。",
    ),
    "BelowThreshold": (
        "This fact needs the signatures of {2} of its attesters, and has {1}. Collect the rest.",
        "该事实需要 {2} 位证明人签名，现有 {1} 位。请收集其余签名。",
    ),
    "InvalidSignature": (
        "The signature of {0} is not valid for this message, registry and chain. Have it signed again.",
        "{0} 的签名对此消息、登记合约和链无效。请其重新签署。",
    ),
    "SignatureExpired": (
        "The signature of {0} expired at {1}. Have it signed again.",
        "{0} 的签名已于 {1} 过期。请其重新签署。",
    ),
    "TotalsChanged": (
        "The escrow has paid out since the amendment was signed. Review the amendment, and sign it again.",
        "修订签署后托管又发生了付款。请复核修订并重新签署。",
    ),
    "FundedEscrowDropped": (
        "The amendment leaves out escrow {0}, which still holds funds. Keep it, or pay it out first.",
        "修订遗漏了仍有资金的托管 {0}。请保留该托管，或先将其付清。",
    ),
    "InvalidEscrow": (
        "Escrow {0} needs three different addresses as payer, payee and arbiter, and its dates in order. Amend it.",
        "托管 {0} 的付款方、收款方和仲裁人须为三个不同地址，且日期先后须正确。请修订。",
    ),
    "NotPayer": (
        "Only the payer, {1}, may deposit, and this was sent by {0}. Use the payer's key.",
        "只有付款方 {1} 可以存入，而发送方是 {0}。请使用付款方的密钥。",
    ),
    "DepositsChanged": (
        "Another deposit was made meanwhile: {1} token units in all, not {0}. Check the balance before you deposit.",
        "其间已有另一笔存入：累计为 {1} 个代币最小单位，而非 {0}。请先核对余额再存入。",
    ),
    "AboveCap": (
        "This would bring the escrow to {0} token units, above its cap of {1}. Use a smaller sum.",
        "这将使托管达到 {0} 个代币最小单位，超过上限 {1}。请减少金额。",
    ),
    "WrongAmountReceived": (
        "The registry would receive {0} token units in place of {1}. A token that takes a fee cannot be used.",
        "登记合约将收到 {0} 个代币最小单位，而非 {1}。不能使用收取转账费的代币。",
    ),
    "PastLongStop": (
        "The escrow's long-stop date, {0}, has passed. The rest goes back to the payer, and any debt survives.",
        "托管的最后期限 {0} 已过。余款退还付款方，债务仍然存续。",
    ),
    "BeforeLongStop": (
        "The funds cannot go back to the payer until the long-stop date, {0}, has passed.",
        "最后期限 {0} 届满前，资金不能退还付款方。",
    ),
    "AlreadyPostponed": ("The long-stop date has been postponed once already.", "最后期限已经推迟过一次。"),
    "NotAttested": (
        "The fact that this waits for has not been attested. Submit its evidence first.",
        "所需事实尚未得到证明。请先提交证据。",
    ),
    "OutOfOrder": (
        "A fact that must come before this has not been attested. Submit its evidence first.",
        "须在此之前发生的事实尚未得到证明。请先提交其证据。",
    ),
    "TooEarly": ("This cannot be executed before {0}. Try again then.", "此项不得早于 {0} 执行。请届时重试。"),
    "RecordedTooLate": (
        "The evidence was recorded at {0}, after {1}, so it executes nothing. It still stands as evidence.",
        "证据记录于 {0}，晚于 {1}，因此不触发执行，但仍可作为证据。",
    ),
    "PayeeAttests": (
        "The payee, {0}, may attest this fact, so it cannot release funds. The payer or the arbiter can sign a payout.",
        "收款方 {0} 可以证明该事实，因此该事实不能释放资金。可由付款方或仲裁人签署付款。",
    ),
    "NotAuthorised": (
        "{0} may not sign this. The payer, the settlement oracle or the arbiter signs a payout; the payee or the "
        "arbiter signs a refund.",
        "{0} 无权签署此项。付款由付款方、结算预言机或仲裁人签署；退款由收款方或仲裁人签署。",
    ),
    "InvalidRecipient": (
        "{0} cannot receive these funds. Name the address in the escrow's terms.",
        "{0} 不能接收这笔资金。请使用托管条款中的地址。",
    ),
    "NothingToMove": ("There is nothing to pay or to withdraw.", "没有可支付或可提取的款项。"),
    "Unfunded": (
        "This needs {0} token units, and the escrow holds {1}. The payer must deposit first.",
        "此项需要 {0} 个代币最小单位，而托管中只有 {1}。付款方须先存入。",
    ),
    "NotYetPaid": (
        "This waits until the escrow has paid {0} token units, and it has paid {1}.",
        "须待托管支付 {0} 个代币最小单位后方可执行，目前已支付 {1}。",
    ),
    "HookAlreadyCalled": ("Hook {0} has been called already.", "挂钩 {0} 已经调用过。"),
    "HookCodeChanged": (
        "The code at {0} is not the hook that was signed, so it is not called. Amend the hook.",
        "地址 {0} 的代码不是已签署的挂钩，因此不予调用。请修订该挂钩。",
    ),
    "HookFailed": (
        "The hook at {0} failed, and nothing was changed. It can be tried again once it is ready.",
        "地址 {0} 的挂钩执行失败，未作任何更改。待其就绪后可重试。",
    ),
    "TransferFailed": (
        "The transfer to {0} failed: it refuses coins, or the token blocks it. The credit is kept, and its owner can "
        "send it elsewhere with withdrawTo.",
        "向 {0} 转账失败：该地址拒收，或被代币冻结。款项仍然保留，其所有人可用 withdrawTo 转往别处。",
    ),
    "ReentrancyGuardReentrantCall": (
        "A token, hook or recipient called back into the registry, so nothing was changed.",
        "代币、挂钩或接收方回调了登记合约，因此未作任何更改。",
    ),
    "SafeERC20FailedOperation": (
        "The token at {0} refused the transfer. Check the payer's balance and allowance.",
        "地址 {0} 的代币拒绝转账。请检查付款方的余额和授权额度。",
    ),
    # The client finds these before it sends anything.
    "MissingSignature": ("{0} has not signed. Collect that signature first.", "{0} 尚未签署。请先取得其签名。"),
    "NotAnAttester": (
        "{0} is not among the attesters of gate {1}. Sign with an attester's key.",
        "{0} 不是关口 {1} 的证明人。请使用证明人的密钥签署。",
    ),
    "TooLarge": (
        "The evidence is {0} bytes long, and the limit is {1}. Put long text in an attachment.",
        "证据长 {0} 字节，上限为 {1}。请将长文本放入附件。",
    ),
    "NotAToken": (
        "{0} does not answer as an ERC-20 token on this chain. Check the token's address and the chain.",
        "{0} 在此链上不是 ERC-20 代币。请核对代币地址和链。",
    ),
    "TooFewTokens": (
        "{0} holds {1} token units, and the deposit is {2}. Fund it, and try again.",
        "{0} 持有 {1} 个代币最小单位，而存入额为 {2}。请充值后重试。",
    ),
    "BadAmount": ("{0} token units cannot be deposited. Give a sum above zero.", "不能存入 {0}。请输入大于零的金额。"),
    "NotEmbedded": (
        "Only the embedded chain gives out coins, or sends without a key. On this one, send from a funded wallet.",
        "只有内置链会发放币或无需密钥即可发送。在此链上，请从有余额的钱包发送。",
    ),
    # These come from a token, a wallet or the EVM.
    "Error": (
        "A contract that the registry called refused: “{0}”. Nothing was changed.",
        "登记合约调用的合约拒绝执行：“{0}”。未作任何更改。",
    ),
    "Failed": (
        "The transaction failed or ran out of gas, and nothing was changed. Check any token, wallet or hook that it "
        "calls.",
        "交易失败或燃料耗尽，未作任何更改。请检查其调用的代币、钱包或挂钩。",
    ),
}


class Refused(ConflictError):
    """The registry would not do it. `code` is the Solidity error's name, as in `not-attested`."""


def refusal(name: str, *values: object) -> Refused:
    en, zh = SENTENCES[name]
    return Refused(
        re.sub("(?<=.)(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])", "-", name).lower(), en.format(*values), zh.format(*values)
    )


def explain(data: bytes) -> Refused:
    """A token or a wallet can answer anything, so nothing here trusts the bytes' form."""
    if data[:4] == abi.selector("Error(string)"):
        reason = data[68 : 68 + min(200, int.from_bytes(data[36:68]))].decode(errors="replace")
        return refusal("Error", "".join(filter(str.isprintable, reason)))
    for name, types in abi.signatures("error").items():
        if data[:4] == abi.selector(f"{name}({','.join(types)})") and len(data) == 4 + 32 * len(types):
            return refusal(name, *map(_spelt, types, abi.numbers(data[4:])))
    return refusal("Failed")


def _spelt(kind: str, value: int) -> str:
    if kind == "address":
        return checksummed(word(value)[12:])
    if kind == "bytes32":
        return to_hex(word(value))[:10] + "…"
    if kind == "uint64" and value < _YEAR_10000:
        return f"{datetime.fromtimestamp(value, UTC):%Y-%m-%d %H:%M:%S} UTC"
    return str(value)
