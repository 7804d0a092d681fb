"""The script in docs/integrations.md, as it is written there. The ferry and its figures are invented."""

import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "integrations.md"


def test_one_distorted_draft_fails_the_job_and_mending_it_passes(tmp_path):
    (script,) = re.findall(r"```sh\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    drafts = tmp_path / "drafts"
    drafts.mkdir()
    (drafts / "fares.txt").write_text("Ferry fares rose by 7.8% in 2022.")
    (drafts / "a first draft.md").write_text("Ferry fares rose by 78% in 2022 ([report](fares.txt)).")
    (drafts / "second.md").write_text("Ferry fares rose by 7.8% in 2022 ([report](fares.txt)).")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def job():
        return subprocess.run(
            ["sh", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    failed = job()
    assert failed.returncode == 1, failed.stderr
    assert "78%" in failed.stdout and "7.8%" in failed.stdout
    (drafts / "second.md").replace(drafts / "a first draft.md")
    assert job().returncode == 0
