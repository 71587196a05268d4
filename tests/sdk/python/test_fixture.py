from pathlib import Path

import pytest
import requests
from conftest import ADMIN, Workspace

ONE_PASSES_ONE_FAILS = """
import requests

def call(workspace, path):
    with open("workspaces", "a") as seen:
        print(workspace.control_url, file=seen)
    requests.get(workspace.url + path, headers={"Authorization": f"Bearer {workspace.token}"})

def test_passes(workspace):
    call(workspace, "/platform/v1/locations")

def test_fails(workspace):
    call(workspace, "/platform/v1/campaigns")
    assert False
"""


def test_only_a_failing_test_prints_its_log_and_every_workspace_is_deleted(pytester: pytest.Pytester) -> None:
    pytester.makeconftest(Path(__file__).with_name("conftest.py").read_text())
    pytester.makepyfile(ONE_PASSES_ONE_FAILS)

    run = pytester.runpytest_subprocess()

    run.assert_outcomes(passed=1, failed=1)
    run.stdout.fnmatch_lines(["GET /platform/v1/campaigns 200 *", '  < *"next_cursor":null*'])
    run.stdout.no_fnmatch_line("GET /platform/v1/locations *")
    workspaces = set((pytester.path / "workspaces").read_text().split())
    assert [requests.get(url, headers=ADMIN).status_code for url in workspaces] == [404, 404]


HAS_THE_DEMO_DATA = """
import pytest
import requests

@pytest.mark.parametrize("workspace", [SETTINGS], indirect=True)
def test_data(workspace):
    workspace.control("POST", "/clock", advance_seconds=86401)
    stores = requests.get(
        workspace.url + "/platform/v1/locations", headers={"Authorization": f"Bearer {workspace.token}"}
    )
    assert len(stores.json()["data"]) == 4
"""


@pytest.mark.parametrize("workspace", [{"demo": True}], indirect=True)
@pytest.mark.parametrize("way", ["parameter", "BUBBL_FROM", "BUBBL_ADMIN_TOKEN"])
def test_a_workspace_can_start_as_a_copy_and_needs_no_admin_token(
    pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch, workspace: Workspace, way: str
) -> None:
    name = workspace.control("GET")["name"]
    control_token = workspace.control("POST", "/tokens", scopes=["control"])["token"]
    monkeypatch.setenv(way, control_token if way == "BUBBL_ADMIN_TOKEN" else name)
    pytester.makeconftest(Path(__file__).with_name("conftest.py").read_text())
    pytester.makepyfile(
        HAS_THE_DEMO_DATA.replace("SETTINGS", repr({"from": name} if way == "parameter" else {}))
    )

    pytester.runpytest_subprocess().assert_outcomes(passed=1)
