"""Every route in the OpenAPI document, asked by everyone who should not get through."""

from types import SimpleNamespace

import pytest

from assay.server.app import create_app
from tests.server import access_rules as rules
from tests.server.helpers import add_user, problem

OPERATIONS = {
    operation["operationId"]: (method.upper(), path)
    for path, methods in create_app().openapi()["paths"].items()
    for method, operation in methods.items()
}
# Whom each kind of route refuses, and with what.
STRANGERS = {"nobody": {401}, "citizen": {401}}
REFUSED = {
    rules.PUBLIC: {},
    rules.LINK: {},
    rules.SIGNED_IN: STRANGERS,
    rules.OWNER: STRANGERS | {"member": {403, 404}, "admin": {403, 404}},
    rules.OWNER_UNTIL_POSTED: {who: {404} for who in ("nobody", "citizen", "member", "admin")},
    rules.OWNER_IF_ANY: {who: {403} for who in ("nobody", "citizen", "member", "admin")},
    rules.ADMIN: STRANGERS | {"member": {403}},
    rules.CITIZEN: {"nobody": {401}, "member": {401}, "admin": {401}},
    rules.KEY_HOLDER: {"nobody": {401}, "member": {401}, "admin": {401}, "citizen": {403, 404, 409}},
}


@pytest.fixture(scope="module")
def world(team):
    def with_key(key):
        return team.client(headers={"Authorization": f"Bearer {key}"})

    owner, (citizen_id, key) = add_user(team), rules.citizen_key(team)
    others = {
        "nobody": team.client(),
        "member": add_user(team).api,
        "citizen": with_key(rules.citizen_key(team)[1]),
        "admin": team.admin.api,
    }
    names = rules.furnish(team, owner, citizen_id)

    def ask(client, name, **other_names):
        method, path = OPERATIONS[name]
        return client.request(method, team.url + path.format_map(names | other_names), **rules.RULES[name][1])

    return SimpleNamespace(owner=owner.api, key_holder=with_key(key), others=others, names=names, ask=ask)


def owners_view(world):
    private = (rules.OWNER, rules.SIGNED_IN)
    reads = [
        name
        for name, (access, _) in rules.RULES.items()
        if access in private and OPERATIONS[name][0] == "GET"
    ]
    return {name: world.ask(world.owner, name).text for name in reads}


def test_every_route_has_a_rule():
    assert OPERATIONS.keys() == rules.RULES.keys()
    paths = create_app().openapi()["paths"]
    assert len(OPERATIONS) == sum(map(len, paths.values())), "two routes have the same name"


def test_nobody_reads_or_changes_what_is_not_theirs(world):
    before = owners_view(world)
    assert all(
        rules.SECRET in before[name] for name in ("get_check", "list_checks", "list_library", "list_tokens")
    )
    for name, (access, _) in rules.RULES.items():
        for who, client in world.others.items():
            if (access, who) == (rules.ADMIN, "admin"):
                continue
            # Without the link, the check's id is the best that a stranger could have.
            response = world.ask(client, name, token=world.names["check_id"])
            assert rules.SECRET not in response.text, (name, who)
            if refusals := {404} if access == rules.LINK else REFUSED[access].get(who):
                assert response.status_code in refusals and problem(response), (name, who, response.text)
            else:
                assert response.status_code < 500, (name, who, response.text)
    assert owners_view(world) == before


def test_the_same_requests_get_through_for_those_who_may_make_them(world):
    """Otherwise a refusal above could be a mistake in the request."""
    entitled = {
        rules.OWNER: world.owner,
        rules.OWNER_UNTIL_POSTED: world.owner,
        rules.OWNER_IF_ANY: world.owner,
        rules.ADMIN: world.others["admin"],
        rules.CITIZEN: world.key_holder,
        rules.KEY_HOLDER: world.key_holder,
    }
    assert rules.SECRET in world.ask(world.others["nobody"], "get_shared").text

    def deletions_last(name):
        method, path = OPERATIONS[name]
        return (1, -len(path)) if method == "DELETE" else (0, 0)

    for name in sorted(rules.RULES, key=deletions_last):
        if client := entitled.get(rules.RULES[name][0]):
            response = world.ask(client, name)
            assert response.status_code not in (401, 403, 404) and response.status_code < 500, (
                name,
                response.text,
            )
