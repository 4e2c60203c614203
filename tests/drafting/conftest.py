import pytest

from aiascg.workflow.drafting import draft
from tests.support.clock import Clock
from tests.support.workspaces import make_workspace

CONTRACT = """SALE AGREEMENT

This Agreement is made on 1 March 2027 between Alder Mills Ltd (the "Seller") and Birch Foods B.V. (the "Buyer").

1. The Seller shall deliver the goods to the Buyer by 20 April 2027.
2. The Buyer shall pay USD 12,000 to the Seller within 10 days after delivery under Clause 1.
3. The Buyer shall pay a deposit of $500 to the Seller by 03/04/2027.
4. This Agreement is governed by the law of Singapore.
"""


@pytest.fixture
def workspace(tmp_path):
    with make_workspace(tmp_path / "workspace", keys=["seller", "buyer"], clock=Clock()) as workspace:
        yield workspace


@pytest.fixture
def contract(tmp_path):
    path = tmp_path / "sale.txt"
    path.write_text(CONTRACT)
    return path


@pytest.fixture
def deal(workspace, contract):
    return draft(workspace, contract, name="deal", parties={"Seller": "seller", "Buyer": "buyer"}, zone="Asia/Shanghai")
