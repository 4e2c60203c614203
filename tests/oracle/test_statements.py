from decimal import Decimal

import pytest

from aiascg.model.errors import InputError
from aiascg.oracle.config import Bank
from aiascg.oracle.statements import read_statement
from tests.support.services import ROOT

CAMT = (ROOT / "oracles/samples/statements/march.camt053.xml").read_text()
CLEAN = [("2027-03-05", Decimal("12345.67"), "USD", "ZH-14"), ("2027-03-18", Decimal(-1200), "USD", "rent")]
CHINESE = """账户明细查询,,,
币种：美元,,,
交易日期,借方发生额,贷方发生额,余额,摘要
20270305,,"12,345.67","20,000.00",ZH-14
2027年3月18日,"1,200.00",0.00,"18,800.00",rent
合计,"1,200.00","12,345.67",,
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (path := tmp_path / "statement").write_bytes(text.encode(encoding))
        return [(one.at, one.amount, one.currency, one.text) for one in read_statement(path, Bank(path=".", **options))]

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            "Date,Amount,Currency,Memo\r\n2027-03-05,12345.67,USD,ZH-14\r\n\r\n2027-03-18,-1200,usd,rent\r\n",
            "utf-8-sig",
        ),
        (
            "sep=;\nBuchungstag;Betrag;Währung;Verwendungszweck\n"
            "05.03.27;12.345,67;USD;ZH-14\n18.03.27;1.200-;USD;rent",
            "cp1252",
        ),
        ('Date\tAmount (USD)\tDetails\n3/5/2027 14:02\t$12,345.67\t="ZH-14"\n3/18/2027\t(1,200.00)\trent', "utf-16"),
        (
            "Account 1\n\nDate;Paid in;Paid out;Memo\n5 Mar 2027;USD 12 345,67;;ZH-14\n18-Mar-27;-;USD 1 200;rent",
            "utf-8",
        ),
        (
            "Date,Amount,CCY,Type,Memo\n"
            "46451,12345.670000000001,USD,CR,ZH-14\n18/03/2027,1200,USD,DR,rent\n,11145.67,,,",
            "utf-8",
        ),
        (
            "Date,Amount,CCY,Memo,Status\n"
            "05/03/2027,12345.67,USD,ZH-14,\n18/03/2027,-1200,USD,rent,\n19/03/2027,5,USD,x,Pending",
            "utf-8",
        ),
        (
            "交易时间,金额,币种,借贷标志,附言\n"
            "2027/3/5 9:30:00,12345.67,美元,贷,ZH-14\n2027/3/18 9:30,1200,美元,借,rent",
            "gb18030",
        ),
        (CHINESE, "gb18030"),
    ],
)
def test_a_statement_as_banks_save_it_reads_as_a_clean_one(read, text, encoding):
    assert read(text, encoding) == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("When,How much\n2027-03-05,5", "No row has headings"),
        ("Date,Amount,CCY,Memo\n2027-03-05,,USD,x", "no amount"),
        ("Date,Amount,Memo\n2027-03-05,5,x", "Line 2: Its currency"),
        ("Date,Amount,CCY,Memo\n03/05/2027,5,USD,x", "Set `dates`"),
        ("Date;Amount;CCY;Memo\n2027-03-05;1.234;USD;x", "Set `decimal`"),
        ("Date,CCY,Memo,Amount\n2027-03-05,USD,x,12,345.67", "more cells"),
        ("Date,Amount,CCY,Memo\n2027-02-30,5,USD,x", "not a date"),
        ("Date,Amount,CCY,Memo\n2027-03-05,1.2E+5,USD,x", "not a sum"),
        ("Date,Amount,CCY,Memo\n2027-03-05,########,USD,x", "not a sum"),
        ('Date,Amount,CCY,Memo\n2027-03-05,5,USD,"x\n2027-03-06,6,USD,y\n', "quotation mark"),
        ("PK\x03\x04", "workbook"),
        (CAMT[:600], "broken at line"),
        (CAMT.replace("BkToCstmrStmt", "BkToCstmrAcctRpt"), "not a camt.053"),
        (CAMT.replace("<Document", '<!DOCTYPE d [<!ENTITY a "b">]><Document'), "not a camt.053"),
        (CAMT.replace("850.00", "850,00"), "lacks a sound"),
    ],
)
def test_a_statement_that_is_not_clear_names_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_options_settle_what_a_file_leaves_open(read):
    options = {"currency": "EUR", "dates": "mdy", "decimal": ",", "columns": {"date": "Tag", "text": "Zweck"}}
    assert read("Tag;Amount;Zweck\n03/05/2027;1.234;x", **options) == [("2027-03-05", 1234, "EUR", "x")]


def test_camt_takes_what_is_booked_and_splits_a_batch(read):
    assert read(CAMT) == read(CAMT.replace("<Sts><Cd>BOOK</Cd>", "<Sts>BOOK").replace("001.08", "001.02"))
    assert read(CAMT.replace("BOOK", "PDNG")) == []
    part = (
        '<TxDtls><Amt Ccy="USD">{}</Amt><RmtInf><Strd><CdtrRefInf><Ref>{}</Ref></CdtrRefInf></Strd></RmtInf></TxDtls>'
    )
    start, end = CAMT.index("<TxDtls>"), CAMT.index("</NtryDtls>")
    batch = CAMT[:start] + part.format(800, "A") + part.format(50, "B") + CAMT[end:]
    assert read(batch) == [("2026-03-09", 800, "USD", "A"), ("2026-03-09", 50, "USD", "B")]
    assert read(batch.replace(">50<", ">49<")) == [("2026-03-09", 850, "USD", "A B")]
