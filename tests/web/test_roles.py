"""Every route against every role. The routes come from the app, so a new one fails here until it is listed."""

import re

import pytest
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from aiascg.web import pages, routes
from aiascg.web.app import create_app
from tests.support.agreements import ESCROW, SALE
from tests.support.web import ok, running

SIGNED_IN = ("outsider", "owner", "auditor", "third party", "party", "party's token")
MEMBERS, ACTORS, PARTIES = SIGNED_IN[2:], SIGNED_IN[3:], SIGNED_IN[4:]
STRANGERS = ("nobody", "wrong token", "wrong cookie")
WHO = {
    STRANGERS + SIGNED_IN: "health sign_in preview_invitation accept_invitation",
    SIGNED_IN: """get_session change_profile list_tokens revoke_token list_agreements get_overview paste_contract
        upload_contract get_job""",
    SIGNED_IN[:-1]: "sign_out make_sign_in_link make_token",
    MEMBERS: """get_agreement get_review get_readings get_prose look_up_senses list_rehearsal_events rehearse
        get_findings draw_fairness list_revisions compare_revisions get_approvals list_comments list_members get_signing
        get_copy get_statement download_deadlines download_sums list_subjects list_history download_attachment
        list_pending get_escrows get_audit download_audit_report download_audit_bundle""",
    ACTORS: "set_key give_signature prepare_evidence prepare_payout prepare_postponement execute",
    PARTIES: """paste_text upload_text edit check_readings complete_reading dismiss_finding reopen_finding
        restore_revision approve_clauses withdraw_approval add_comment resolve_comment take_seat remove_member
        list_invitations invite revoke_invitation prepare_signing prepare_amendment publish deposit export
        prepare_joining""",
}
ALLOWED = {operation: who for who, operations in WHO.items() for operation in operations.split()}
ROUTES = [(route.name, *route.methods, route.path_format) for each in routes.ROUTERS for route in each.routes]
API = [route for route in ROUTES if route[0] != "enter"]


@pytest.fixture(scope="module")
def cast(site):
    people = {role: site.person(role) for role in ("outsider", "auditor", "third party", "party", "other side")}
    deal = running(people["party"], people.pop("other side"), SALE + ESCROW, Arbiter=people["third party"])
    people["party"].bring(deal, None, people["auditor"])
    people |= {role: site.stranger() for role in (*STRANGERS, "party's token")} | {"owner": site.person()}
    token = ok(people["party"].post("/api/tokens", json={"name": "program"}))["token"]
    people["party's token"].headers["Authorization"] = f"Bearer {token}"
    # Each kind of secret works only as its own kind.
    people["wrong token"].headers["Authorization"] = f"Bearer {people['party'].cookies['aiascg_session']}"
    people["wrong cookie"].cookies["aiascg_session"] = token
    return deal.rpartition("/")[2], people


def test_every_route_is_listed_here(site):
    assert sorted(ALLOWED) == sorted(name for name, _, _ in API)
    app: FastAPI = create_app(site.workspace)
    served = {route.path_format for route in iter_route_contexts(app.routes)}
    shell = {route.path_format for route in pages.router.routes} | {"/openapi.json"}
    assert served - shell == {path for _, _, path in ROUTES}
    assert not any(path.startswith("/api") for path in shell)


@pytest.mark.parametrize(("name", "method", "path"), sorted(API, key=lambda route: route[0] == "sign_out"))
def test_every_route_against_every_role(cast, name, method, path):
    agreement, people = cast
    address = re.sub(r"{\w+}", "1", path.replace("{agreement}", agreement))
    for role, person in people.items():
        response = person.request(method, address, json=None if method == "GET" else {"unknown field": 1})
        answer = response.status_code, response.is_error and response.json()["error"]["code"]
        if role in ALLOWED[name]:
            assert answer[0] not in (401, 403) and answer[0] < 500 and answer[1] != "no-such-agreement", role
            if method == "GET" and "/1" not in address and name != "look_up_senses":
                assert answer[0] == 200, (role, response.text)
        elif role in STRANGERS:
            assert answer == (401, "not-signed-in"), role
        elif "{agreement}" in path and role not in MEMBERS:
            assert answer == (404, "no-such-agreement"), role
        else:
            assert answer in ((403, "wrong-role"), (403, "session-needed")), role


def test_an_auditor_only_reads():
    methods = {name: method for name, method, path in API if "{agreement}" in path and "auditor" in ALLOWED[name]}
    assert {name for name, method in methods.items() if method != "GET"} == {"rehearse"}  # which stores nothing
