"""What banks call a statement's columns, the likeliest first, and how they say which way money went."""

import re

from aiascg.oracle.config import Column

HEADINGS: dict[Column, str] = {
    "date": "booking date, posting date, posted date, post date, transaction date, date, entry date, value date, "
    "记账日期, 入账日期, 交易日期, 交易日, 日期, 交易时间, 记账时间, 入账时间, buchungstag, buchungsdatum, datum, "
    "date opération, date comptable, fecha, boekdatum",
    "amount": "amount, transaction amount, 交易金额, 金额, 发生额, betrag, umsatz, montant, importe, bedrag",
    "credit": "credit, credit amount, credits, paid in, money in, deposit, deposits, 贷方发生额, 贷方金额, 贷方, "
    "收入金额, 收入, 转入金额, 存入金额, haben, crédit, abono",
    "debit": "debit, debit amount, debits, paid out, money out, withdrawal, withdrawals, 借方发生额, 借方金额, 借方, "
    "支出金额, 支出, 转出金额, soll, débit, cargo",
    "direction": "credit debit, debit credit, credit debit indicator, debit credit indicator, cr dr, dr cr, d c, c d, "
    "direction, 借贷标志, 借贷, 借贷方向, 收支, 收支类型, 收支标志, soll haben, s h, af bij",
    "currency": "currency, ccy, currency code, 币种, 币别, 货币, währung, waehrung, devise, moneda, munt",
    "reference": "bank reference, bank ref, transaction id, transaction reference, transaction number, 交易流水号, "
    "流水号, 银行流水号, 银行参考号, bankreferenz",
    "text": "description, details, narrative, memo, reference, payment reference, customer reference, remittance, "
    "remittance information, purpose, particulars, remarks, note, notes, transaction details, transaction description, "
    "payment details, 摘要, 附言, 用途, 备注, 交易附言, 交易摘要, 客户附言, verwendungszweck, buchungstext, libellé, "
    "concepto, omschrijving, mededelingen",
}
INCOMING = frozenset(("c", "cr", "crdt", "credit", "in", "贷", "贷方", "收", "收入", "h", "haben", "bij", "+"))
OUTGOING = frozenset(("d", "dr", "db", "dbit", "debit", "out", "借", "借方", "支", "支出", "s", "soll", "af", "-"))
# Columns that may hold the direction, or something else altogether.
KINDS = ("type", "transactiontype", "交易类型")
STATUS = ("status", "状态", "交易状态")
UNBOOKED = re.compile("pending|fail|cancel|reject|declin|vorgemerkt|失败|处理中|撤销", re.IGNORECASE)
SUMMARY = re.compile("total|balance|saldo|summe|合计|总计|小计|余额|笔数", re.IGNORECASE)
REVERSAL = re.compile(r"revers(al|ed)|\breturned\b|storno|冲正|退汇", re.IGNORECASE)


def bare(heading: str) -> str:
    """Without case, punctuation, or a unit in brackets."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", heading.casefold())
