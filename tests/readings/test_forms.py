"""What people sign is these very words, so a change to one needs a new GRAMMAR_VERSION."""

from hashlib import sha256

import pytest

from aiascg.model.text import LANGUAGES
from aiascg.readings import GRAMMAR_VERSION, parse, write
from aiascg.readings.table import TABLE

WORDINGS = """
[Seller] = 【卖方】
[Buyer] = 【买方】
[Surveyor] = 【检验机构】
[Shipment] = 【装运】
[Payment] = 【付款】
[Passed] = 【检验合格】
[Fee] = 【费用】
[Year] = 【年度】
[Total] = 【总额】
[Goods] = 【货物】
[Shanghai port] = 【上海港】
[Hong Kong port] = 【香港港】
[hash] = 【哈希值】
[bill of lading] = 【提单】
verb [ship] = 【装运】
"""
PAIRS = [
    (
        "Y.1 [Shipment]: [Seller] shall ship [Goods] at [Shanghai port] for [Hong Kong port] under Clause X, "
        "including [Fee] and ([hash] of [bill of lading]), by 15 August 2019.",
        "Y.1 【装运】：【卖方】应最迟于2019年8月15日，依第X条在【上海港】装运【货物】至【香港港】，"
        "包括【费用】和（【提单】的【哈希值】）。",
    ),
    ("+ [Seller] signs with the address “0x1”.", "+ 【卖方】以地址“0x1”签署。"),
    ("+ [Surveyor] acts as the arbiter.", "+ 【检验机构】担任争议裁决人。"),
    (
        "7(a) [Passed] is an event attested by any 2 of [Seller], [Buyer] and [Surveyor].",
        "7(a) 【检验合格】为事件，由【卖方】、【买方】或【检验机构】中的任意2方证明。",
    ),
    (
        "6 For each [Year], [Total] means the total of [Fee] in [Year].",
        "6 就每一【年度】，【总额】指【费用】在【年度】内的合计数。",
    ),
    ("6 [Total] means [Fee] as at [Shipment].", "6 【总额】指截至【装运】的【费用】。"),
    (
        "9 Performance is suspended for [Seller] from breach of [Payment] to [Payment].",
        "9 自【付款】未按约履行起至【付款】止，【卖方】中止履行。",
    ),
    (
        "+ Up to USD 500.00 is held in escrow for [Payment], in the token “0x2” with 6 decimals, and is released upon "
        "[Passed]; what remains returns to the payer after 1 May 2027, which the payee may postpone once by 30 days.",
        "+ 为担保【付款】，以代币“0x2”（6位小数）托管至多500.00美元，于【检验合格】经证明时放款；"
        "余额于2027年5月1日后退还付款方，收款方可将该日期延后一次，延后期间为30日。",
    ),
    (
        "+ Once [Passed] is attested, the contract at “0x3” is called, if its code hash is “0x4”.",
        "+ 【检验合格】一经证明，即调用地址为“0x3”的智能合约，其代码哈希值须为“0x4”。",
    ),
]


@pytest.mark.parametrize(("en", "zh"), PAIRS)
def test_a_pair_of_readings_is_one_term(en, zh):
    terms = parse(en + WORDINGS)
    assert parse(zh + WORDINGS) == terms
    assert [write(terms.items[0], terms.glossary, lang) for lang in LANGUAGES] == [en, zh]


def test_the_written_forms_change_only_with_the_grammars_version():
    written = [
        (form.source[lang] or "").split("|")[0] for forms in TABLE.values() for form in forms for lang in LANGUAGES
    ]
    assert (GRAMMAR_VERSION, sha256("\n".join(written).encode()).hexdigest()[:16]) == (1, "a17e441355f46d9a")
