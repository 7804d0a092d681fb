"""Install outside the checkout, with no Node: `python -m benchmarks.installing [wheel] [git]`.

It installs what is committed, with the newest dependencies that it allows, so it needs a package index.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

ROOT = Path(__file__).resolve().parent.parent


def install(way: str, folder: Path, uv: str | None) -> Path:
    """The `assay` command of a new virtual environment."""
    wanted = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
        subprocess.run(build, cwd=folder / "clone", check=True)
        wanted = str(next(folder.glob("*.whl")))
    python = folder / "venv" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", *["--without-pip"] * bool(uv), folder / "venv"], check=True)
    installer = [uv, "pip", "install", "--python", python] if uv else [python, "-m", "pip", "install"]
    subprocess.run([*installer, "--quiet", wanted], cwd=folder, env=without_node(folder), check=True)
    return python.with_name("assay")


def without_node(folder: Path) -> dict[str, str]:
    """An environment whose PATH has every program of ours but Node's."""
    programs = folder / "programs"
    if not programs.exists():
        programs.mkdir()
        for program in (path for entry in os.get_exec_path() for path in Path(entry).glob("*")):
            if not re.match("node|np[mx]|assay", program.name) and not os.path.lexists(
                programs / program.name
            ):
                (programs / program.name).symlink_to(program)
    return os.environ | {"PATH": str(programs), "PYTHONPATH": "", "ASSAY_HOME": str(folder / "home")}


def use(assay: Path, folder: Path) -> None:
    """Run both demos, and load the first page with all that it names."""
    environment = without_node(folder)
    for options in ([], ["--research", "--lang", "ko"]):
        said = subprocess.check_output([assay, "demo", *options], cwd=folder, env=environment, text=True)
        print(f"  {' '.join(['assay demo', *options])}: {len(said.splitlines())} lines")
    command = [assay, "serve", "--offline", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            (url,) = re.findall(r"http://\S+:\d+", server.stdout.readline() if server.stdout else "")
            with httpx2.Client(base_url=url, timeout=120, trust_env=False) as client:
                assets = re.findall(r'"(/assets/[^"]+)"', client.get("/").raise_for_status().text)
                sizes = [len(client.get(path).raise_for_status().content) for path in assets]
                (check,) = client.get("/api/v1/checks").raise_for_status().json()["items"]
        finally:
            server.terminate()
    if not (sizes and all(sizes) and check["status"] == "done"):
        raise SystemExit("the page names no script, or the demo's check is not done")
    print(f"  assay serve: the page, its {len(assets)} files and the demo's check")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=["wheel", "git"])
    parser.add_argument("--uv", metavar="PROGRAM", help="install with this uv, which is quicker than pip")
    options = parser.parse_args()
    for way in options.ways:
        print(f"from {way}:", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            use(install(way, Path(scratch), options.uv), Path(scratch))
