from pathlib import Path

import pytest
import requests
from conftest import ADMIN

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
