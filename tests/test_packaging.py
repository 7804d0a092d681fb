import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_of_the_package_and_runs_by_itself(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if name.startswith("assay/")}
        wheel.extractall(tmp_path / "installed")
    files = (path for path in (ROOT / "src" / "assay").rglob("*") if "__pycache__" not in path.parts)
    assert packed == {path.relative_to(ROOT / "src").as_posix() for path in files if path.is_file()}
    assert "assay/server/static/index.html" in packed

    program = "import assay.cli.main as cli; print(cli.__file__); raise SystemExit(cli.main(['history']))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert said.startswith(str(tmp_path / "installed"))
