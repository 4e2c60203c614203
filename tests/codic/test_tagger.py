import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aiascg import segmentation
from aiascg.codic import Dictionary, Tagger, fold
from aiascg.model.document import NamedParty
from aiascg.model.hml import Corrections

PARTIES = [
    NamedParty("3M Two Rivers Co., Ltd.", ("Seller", "Party A")),
    NamedParty(None, ("Buyer",)),
    NamedParty(None, ("Company",)),
    NamedParty("三一百吨（上海）有限公司", ("甲方",)),
    NamedParty(None, ("乙方",)),
]


def tagger(lang, **options):
    return Tagger(Dictionary.core(), lang, segmentation.load("zh"), PARTIES, **options)


def tag(text, **options):
    return tagger("en" if text.isascii() else "zh", **options).tag(text)


def split(text, **options):
    return "|".join(token.text for token in tag(text, **options))


def token_of(word, text, **options):
    return next(token for token in tag(text, **options) if token.text == word)


def test_a_clause_becomes_parties_concepts_and_values():
    tokens = tag("Seller shall send buyer the bills of lading within 24 h after the shipment in clause Y.1.")
    assert [token.concept or token.pos or token.text for token in tokens] == [
        *("Seller", "shall.m", "send.v", "Buyer", "the.f", "bill-of-lading.n", "within.f", "period"),
        *("after.f", "the.f", "shipment.n", "in.f", "reference", "."),
    ]


@pytest.mark.parametrize(
    "words",
    [
        "承租人|应|向|出租人|支付|违约金",
        "乙方|应|供应|相应|的|货物",
        "甲方|应|结清|应付款",
        "甲方|应|付|乙方|应付|金额",
        "乙方|应|及时|响应",
        "甲方|不得|转租|，|但|可以|续租",
        "承租人|應當|繳納|違約金",
        "三一百吨（上海）有限公司|应|于|十日|内|开具|VAT|发票",
        "3M Two Rivers Co., Ltd.|shall not|assign",
        "Buyer|'s|set-off|is|a|well|-|known|right",
        "Seller|shall|not later than|1 May 2027|ship",
        "Buyer|shall have the right to|reject|and/or|return",
    ],
)
def test_wordings_lie_on_top_of_the_segmenter(words):
    text = (
        words.replace("|", " ").replace(" 's", "'s").replace(" - ", "-") if words.isascii() else words.replace("|", "")
    )
    assert split(text) == words


def test_the_character_ying_is_a_modal_only_by_itself():
    modals = [token.start for token in tag("供应商应对相应的应付款作出回应") if token.pos == "modal"]
    assert modals == [3]


def test_parties_match_in_lower_case_unless_that_is_an_ordinary_phrase():
    assert token_of("buyer", "notify the buyer").concept == "Buyer"
    assert token_of("PARTY A", "PARTY A pays").concept == "Seller"
    assert all(token.kind != "party" for token in tag("give any party a notice of a company"))


def test_defined_terms_come_before_the_dictionary_and_values_before_them():
    terms = ["Goods", "Business Day", "Purchase Order", "Phase 2", "服务"]
    tokens = tag("Goods and goods, Purchase Orders, Phase 2, 5 Business Days", defined_terms=terms)
    assert [(token.kind, token.concept) for token in tokens if token.pos in ("noun", "period")] == [
        *(("term", "Goods"), ("concept", "goods.n"), ("term", "Purchase Order"), ("term", "Phase 2"), ("value", None))
    ]
    assert tokens[0].senses == ("goods.n",)
    assert [token.kind for token in tag("服务的服务费", defined_terms=terms)] == ["term", "concept", "concept"]


@pytest.mark.parametrize(
    ("word", "text", "iid"),
    [
        ("interest", "Overdue sums bear interest at 5% per annum.", "interest.n"),
        ("interest", "Buyer acquires no interest in the designs.", "interest-right.n"),
        ("term", "The term ends after two years.", "term.n"),
        ("term", "Any term of this contract may be waived.", "provision.n"),
        ("deposit", "The landlord shall return the deposit.", "security-deposit.n"),
        ("deposit", "Buyer shall deposit the money.", "deposit.v"),
        ("order", "Buyer may cancel an order.", "purchase-order.n"),
        ("order", "unless a court makes an order", "court-order.n"),
        ("refrigerator", "The goods are shipped in a refrigerator.", "refrigerated-container.n"),
        ("refrigerator", "The kitchen has a refrigerator.", "refrigerator.n"),
        ("通知", "乙方应通知甲方", "notify.v"),
        ("通知", "甲方的通知", "notice.n"),
    ],
)
def test_context_chooses_the_sense_and_keeps_the_others(word, text, iid):
    token = token_of(word, text)
    assert token.concept == iid
    assert token.senses and iid not in token.senses


def test_a_persons_sense_holds_for_inflections_too():
    corrections = Corrections(senses={"deposit": "earnest-money.n"})
    assert (
        token_of("deposits", "The landlord keeps the deposits.", corrections=corrections).concept == "earnest-money.n"
    )
    assert token_of("deposited", "It is deposited.", corrections=corrections).concept == "deposit.v"


def test_a_persons_split_cuts_and_joins():
    splits = {"质保金额": ("质保", "金额"), "冷链仓": ("冷链仓",), "stamp duty": ("stamp", "duty")}
    assert split("冷鏈倉的质保金额", corrections=Corrections(splits)) == "冷鏈倉|的|质保|金额"
    assert split("a Stamp Duty", corrections=Corrections(splits)) == "a|Stamp|Duty"
    assert split("a Stamp Duty") == "a|Stamp Duty"


def test_tagging_clauses_together_is_tagging_each():
    texts = [("乙方应于三日内交货。", 10), ("", 30), ("甲方 应付款", 40)]
    assert tagger("zh").tag_all(texts) == [tagger("zh").tag(*one) for one in texts]


BITS = """0 1 5 20 2027 1.250 ½ ² ٣ . , / - : % ‰ $ ¥ ( ) [ ] _ __ 's '
一 十 壹 万 亿 零 点 半 第 条 年 月 日 个 元 分之 厘 每 大写 人民币
甲方 应 违约金 one a half third hundred and of per days May Clause USD million shall not Buyer İ ß 😀 𠀀 pm 时 至"""


PLAIN = {lang: Tagger(Dictionary.core(), lang, None, PARTIES) for lang in ("en", "zh")}


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*BITS.split(), *" " * 12, "\n"]), max_size=14), st.sampled_from(["en", "zh"]))
def test_no_silent_loss_of_any_character(bits, lang):
    text = "".join(bits)
    tokens = PLAIN[lang].tag(text, 7)
    assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())
    for token in tokens:
        assert (token.text, token.form) == (text[token.start - 7 : token.end - 7], fold(token.text))
        assert token.kind != "value" or (token.value is None) == (token.doubt is not None)
