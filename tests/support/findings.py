"""Short contracts for the checks' tests: a fixed opening, and one numbered clause for each passage."""

from aiascg.document import read_text
from aiascg.workflow.checking import check_file

OPENING = """SUPPLY AND SERVICES AGREEMENT

This Agreement is made on 1 March 2027 between Alder Works Ltd (the "Supplier") and Birch Retail Inc. (the "Customer").
"""
CHINESE_OPENING = """合作合同

甲方：青禾商贸有限公司
乙方：白川实业有限公司
签订日期：2027年3月1日
"""


def contract(*passages):
    if passages[0].isascii():
        return OPENING + "".join(f"\n{number}. {passage}\n" for number, passage in enumerate(passages, 1))
    return CHINESE_OPENING + "".join(f"\n第{number}条 {passage}\n" for number, passage in enumerate(passages, 1))


def report(*passages):
    return check_file(read_text(contract(*passages)))


def codes(*passages):
    """Without the warning that almost any late charge earns."""
    return [finding.code for finding in report(*passages).findings if finding.code != "uncapped_penalty"]
