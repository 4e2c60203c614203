"""Schemathesis on the schema, against a real server, with a draft and a running agreement for it to work on."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.support.agreements import ESCROW, SALE
from tests.support.clock import Clock
from tests.support.web import negotiating, ok, running, serving
from tests.support.workspaces import make_workspace

pytestmark = pytest.mark.slow
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with make_workspace(tmp_path_factory.mktemp("schema"), clock=Clock()) as workspace, serving(workspace) as site:
        sam, bea = site.person("Sam"), site.person("Bea")
        deals = [running(sam, bea, SALE + ESCROW, Arbiter=site.person("Ari")), negotiating(sam, bea)]
        sam.sign(deals[0], "evidence", subject="Shipment")
        yield site, sam, deals


@pytest.fixture(scope="module")
def api(scene):
    return schemathesis.openapi.from_dict(ok(scene[1].get("/openapi.json")))


schema = schemathesis.pytest.from_fixture("api").exclude(operation_id="sign_out")


@schema.parametrize()
@settings(max_examples=20, suppress_health_check=list(HealthCheck), phases=[Phase.explicit, Phase.generate])
def test_no_request_is_a_server_fault(scene, case):
    site, sam, deals = scene
    headers = {"X-CSRF-Token": sam.headers["X-CSRF-Token"], "Cookie": f"aiascg_session={sam.cookies['aiascg_session']}"}
    for deal in deals if "{agreement}" in case.path else deals[:1]:
        if "{agreement}" in case.path:
            case.path_parameters["agreement"] = deal.rpartition("/")[2]
        if isinstance(case.body, dict) and isinstance(case.body.get("base"), int):
            case.body["base"] = sam.base(deal)  # or it would get no further than the lock
        case.cookies = {}
        case.validate_response(case.call(base_url=site.url, headers=headers, timeout=120), checks=CHECKS)
