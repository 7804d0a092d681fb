import json
import re
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable

from assay.config.server import ServerSettings
from assay.server.running import needs_accounts
from tests.server.helpers import (
    SOURCE,
    add_user,
    finished,
    problem,
    start,
)
from tests.support.assay_server import PATIENCE

JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "multipart/form-data; boundary=x"}


@pytest.mark.parametrize(
    ("headers", "body", "expected"),
    [
        (JSON, b"", (422, "invalid_request")),
        (JSON, b'{"type": "text"', (422, "invalid_request")),
        (JSON, b"[]", (422, "invalid_request")),
        (JSON, b"\xff\xfe\xfd", (422, "invalid_request")),
        (JSON, b"[" * 100_000, (422, "invalid_request")),
        (JSON, b'{"type": "text", "content": "a", "al": true}', (422, "invalid_request")),
        (JSON, b'{"type": "text", "content": "a\\u0000b"}', (422, "bad_character")),
        (JSON, b'{"type": "text", "content": "a\\ud800b"}', (422, "bad_character")),
        (JSON, b'{"\\udfff": 1}', (422, "bad_character")),
        (JSON, b'{"all": 1e999}', (422, "value_out_of_range")),
        (JSON, b'{"all": NaN}', (422, "value_out_of_range")),
        (JSON, b'{"all": ' + b"9" * 400 + b"}", (422, "value_out_of_range")),
        (JSON, b'{"all": ' + b"9" * 9_000 + b"}", (422, "invalid_request")),
        (JSON, b'{"type": "image", "content": "\xec\x95\x88"}', (422, "not_base64")),
        (JSON, b'{"type": "text", "content": "' + b"a " * 600_000 + b'"}', (422, "text_too_long")),
        ({"Content-Type": "text/plain"}, b"hello", (415, "unsupported_media_type")),
        ({"Content-Type": "multipart/form-data"}, b"hello", (400, "malformed_request")),
        (FORM, b"hello", (400, "malformed_request")),
        (FORM, b"--x--\r\n", (422, "file_or_content")),
        (
            FORM,
            b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\nx\r\n--x--',
            (422, "invalid_request"),
        ),
    ],
    ids=lambda value: repr(value)[:45],
)
def test_a_malformed_body_gets_a_problem_document(local, headers, body, expected):
    assert problem(local.api.post("/checks", content=body, headers=headers)) == expected


def test_malformed_addresses_and_headers_get_problem_documents(local):
    check = f"/checks/{start(local.api, 'I like rain.')}"
    huge = "9" * 30
    assert problem(local.api.get("/checks/a%00b"))[0] == 404
    assert problem(local.api.get("/checks/%ed%a0%80"))[0] == 404
    assert problem(local.api.get("/nothing")) == (404, "not_found")
    assert problem(local.api.put("/checks")) == (405, "method_not_allowed")
    assert problem(local.api.get("/checks", params={"offset": huge}))[0] == 422
    assert problem(local.api.put(f"{check}/claims/{huge}/note", json={"note": ""}))[0] == 404
    for last in (huge, "-1", "abc"):
        assert problem(local.api.get(f"{check}/events", headers={"Last-Event-ID": last}))[0] == 422
    for unreadable in (b"", b"%PDF-1.7 cut", b"\x89PNG\r\n\x1a\n cut", b"PK\x03\x04 cut"):
        assert problem(local.api.post("/checks", files={"file": ("a", unreadable)}))[0] == 422


def test_a_problem_is_in_the_language_asked_for_and_names_the_field(local):
    missing = local.api.get("/checks/nothing", headers={"Accept-Language": "ko-KR,ko;q=0.9,en;q=0.8"})
    assert re.search("[가-힣]", missing.json()["detail"])
    wrong = local.api.post("/checks", json={"type": "text", "content": "x", "language": "fr"})
    assert [flaw["field"] for flaw in wrong.json()["errors"]] == ["language"]
    too_many = local.api.get("/checks?limit=9999", headers={"Accept-Language": "ko"})
    assert too_many.json()["errors"] == [{"field": "limit", "message": "200 이하여야 합니다."}]


def test_only_this_machines_own_pages_and_scripts_may_ask(local):
    port = local.url.rpartition(":")[2]
    for host in (f"localhost:{port}", f"[::1]:{port}", f"127.0.0.1:{port}"):
        assert local.api.get("/checks", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "a@localhost", "["):
        assert problem(local.api.get("/checks", headers={"Host": host})) == (403, "foreign_host")
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", f"{local.url}.other.example"):
        sent = local.api.post("/checks/example", headers={"Origin": origin})
        assert problem(sent) == (403, "foreign_origin")
    as_image = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}
    assert problem(local.api.get("/checks", headers=as_image)) == (403, "foreign_origin")
    assert local.api.get("/checks", headers=as_image | {"Sec-Fetch-Mode": "navigate"}).status_code == 200


def test_accounts_are_needed_wherever_others_can_reach_the_server():
    alone, proxied = ServerSettings(), ServerSettings(public_url="https://assay.example")
    assert not any(needs_accounts(address, alone, asked=False) for address in ("127.0.0.1", "::1"))
    assert all(needs_accounts(address, alone, asked=False) for address in ("0.0.0.0", "::", "192.0.2.7"))
    assert needs_accounts("127.0.0.1", alone, asked=True) and needs_accounts(
        "127.0.0.1", proxied, asked=False
    )


def test_every_page_address_gets_the_app_under_a_strict_policy(local):
    assert local.api.get(f"{local.url}/healthz").json()["status"] == "ok"
    front, deep = (local.api.get(local.url + path) for path in ("/", "/checks/abc"))
    assert (front.status_code, front.text) == (200, deep.text)
    assert "default-src 'none'; script-src 'self';" in front.headers["content-security-policy"]
    script = local.api.get(local.url + re.search(r'src="(/assets/[^"]+)"', front.text)[1])
    assert "javascript" in script.headers["content-type"] and "immutable" in script.headers["cache-control"]
    for path in ("/assets/gone.js", "/%2e%2e/app.py", "/..%2fapp.py", "/a%00.js", f"/{'a' * 5_000}.js"):
        assert problem(local.api.get(local.url + path))[0] == 404


def test_generated_requests_never_get_a_500_or_an_undocumented_answer(team):
    """As an admin of a server that is offline, so that no generated address is ever fetched."""
    fuzzer = add_user(team, "admin")
    team.admin.api.patch(f"/users/{fuzzer.id}", json={"own_limits": {"requests_per_minute": 10**6}})
    check_id = finished(fuzzer.api, start(fuzzer.api, sources=[SOURCE]))["id"]
    schema = schemathesis.openapi.from_dict(fuzzer.api.get(f"{team.url}/openapi.json").json())
    schemathesis.checks.load_all_checks()
    checks = schemathesis.checks.CHECKS.get_by_names(["not_a_server_error", "response_schema_conformance"])
    # These would start long work, end the run's own check, or use up the address's wrong passwords.
    costly = {
        "check_example",
        "delete_check",
        "follow_check",
        "sign_in",
        "change_password",
        "change_settings",
    }
    for found in schema.get_all_operations():
        operation = found.ok()
        if operation.definition.raw["operationId"] in costly:
            continue
        modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(case=modes[0] | modes[1])
        def ask(case):
            if "check_id" in (case.path_parameters or {}):
                case.path_parameters["check_id"] = check_id
            response = case.call(
                base_url=team.url, headers=dict(fuzzer.api.headers.items()), timeout=PATIENCE
            )
            case.validate_response(response, checks=checks)
            assert response.status_code < 400 or json.loads(response.content)["code"]

        with suppress(Unsatisfiable):
            ask()
