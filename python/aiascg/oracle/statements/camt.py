"""ISO 20022 camt.053, in any of its versions. Only what is booked counts."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from lxml import etree

from aiascg.oracle.matching import Line
from aiascg.oracle.statements.cells import unreadable

Element = etree._Element

_TEXTS = ("Ustrd", "Ref", "Nb", "AddtlRmtInf", "EndToEndId", "AddtlTxInf")


def _path(path: str) -> str:
    return "/".join("{*}" + step for step in path.split("/"))


def _first(element: Element, *paths: str) -> Element | None:
    found = (element.find(_path(path)) for path in paths)
    return next((one for one in found if one is not None and (one.text or "").strip()), None)


def _text(element: Element, *paths: str) -> str:
    found = _first(element, *paths)
    return "" if found is None else (found.text or "").strip()


def read_camt(data: bytes) -> list[Line]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        line = error.lineno
        raise unreadable(f"Its XML is broken at line {line}.", f"其 XML 在第{line}行有误。") from None
    statements = root.findall(".//" + _path("BkToCstmrStmt/Stmt"))
    if not statements or root.getroottree().docinfo.doctype:
        raise unreadable("It is XML, but not a camt.053 statement.", "该文件是 XML，但不是 camt.053 对账单。")
    entries = (entry for statement in statements for entry in statement.iterfind(_path("Ntry")))
    return [line for entry in entries if _text(entry, "Sts/Cd", "Sts") == "BOOK" for line in _lines(entry)]


def _sum(amount: Element | None, side: str) -> tuple[Decimal, str]:
    text, currency = ("", "") if amount is None else ((amount.text or "").strip(), amount.get("Ccy", ""))
    if not re.fullmatch(r"\d{1,18}(\.\d{0,5})?", text) or not re.fullmatch("[A-Z]{3}", currency):
        raise ValueError(text)
    return Decimal(text) * (1, -1)[("CRDT", "DBIT").index(side)], currency


def _lines(entry: Element) -> Iterator[Line]:
    """An entry that books several payments at once gives a line for each, if their sums add up to it."""
    details = entry.findall(_path("NtryDtls/TxDtls"))
    side, reference = _text(entry, "CdtDbtInd"), _text(entry, "AcctSvcrRef")
    try:
        day = date.fromisoformat(_text(entry, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm")[:10]).isoformat()
        total, currency = _sum(_first(entry, "Amt"), side)
        amounts = [_first(one, "Amt", "AmtDtls/TxAmt/Amt") for one in details]
        whole = len(details) < 2 or any(amount is None for amount in amounts)
        sums = [] if whole else [_sum(a, _text(d, "CdtDbtInd") or side) for a, d in zip(amounts, details, strict=True)]
    except ValueError:
        raise unreadable(
            f"The entry at line {entry.sourceline} lacks a sound date, amount or direction.",
            f"第{entry.sourceline}行的分录缺少有效的日期、金额或借贷方向。",
        ) from None
    reversal = _text(entry, "RvslInd") in ("true", "1")
    if sums and sum(amount for amount, _ in sums) == total and all(code == currency for _, code in sums):
        for place, (one, (amount, _)) in enumerate(zip(details, sums, strict=True), 1):
            own = _text(one, "Refs/AcctSvcrRef")
            own = own if own and own != reference else reference and f"{reference}/{place}"
            yield Line(day, amount, currency, _words(one), own, reversal=reversal)
    else:
        text = " ".join(filter(None, (*map(_words, details), _text(entry, "AddtlNtryInf"))))
        own = reference or _text(entry, "NtryDtls/TxDtls/Refs/AcctSvcrRef")
        yield Line(day, total, currency, text, own, reversal=reversal)


def _words(details: Element) -> str:
    texts = ((one.text or "").strip() for one in details.iter(*map(_path, _TEXTS)))
    return " ".join(text for text in texts if text not in ("", "NOTPROVIDED"))
