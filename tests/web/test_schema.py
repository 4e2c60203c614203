"""Schemathesis on the schema, against a real server, with a draft and a running agreement for it to work on."""

from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.control import SkipTest
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from aiascg.web.routes import ROUTERS
from tests.support.agreements import ESCROW, SALE
from tests.support.clock import Clock
from tests.support.web import negotiating, ok, running, serving
from tests.support.workspaces import make_workspace

pytestmark = pytest.mark.slow
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
UPLOADS = ("paste_contract", "upload_contract", "paste_text", "upload_text")
OPERATIONS = [route.name for router in ROUTERS for route in router.routes if route.name not in ("enter", "sign_out")]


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


@pytest.mark.parametrize("name", OPERATIONS)
def test_no_request_is_a_server_fault(scene, api, name):
    site, sam, deals = scene
    headers = {"X-CSRF-Token": sam.headers["X-CSRF-Token"], "Cookie": f"aiascg_session={sam.cookies['aiascg_session']}"}
    operation, sent = api.find_operation_by_id(name), []

    def send(case):
        case.cookies, case.headers = {}, {}
        for deal in deals if "{agreement}" in case.path else [""]:
            if deal:
                case.path_parameters["agreement"] = deal.rpartition("/")[2]
            if deal and isinstance(case.body, dict) and isinstance(case.body.get("base"), int):
                case.body["base"] = sam.base(deal)  # or it would get no further than the lock
            sent.append(response := case.call(base_url=site.url, headers=headers, timeout=300))
            assert response.status_code not in (401, 429) or name in ("sign_in", *UPLOADS)
            case.validate_response(response, checks=CHECKS)

    takes_input = operation.method != "get" or len(operation.query) > 1
    for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
        quick = settings(
            max_examples=10 if takes_input else 3, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
        )
        with suppress(Unsatisfiable, SkipTest):  # as when nothing about a request can be wrong
            quick(given(case=operation.as_strategy(mode))(send))()
    assert sent
