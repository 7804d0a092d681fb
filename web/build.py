"""Generate the Zod schemas from the server's OpenAPI and build the bundle, or check that both are current."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

WEB = Path(__file__).resolve().parent
SCHEMAS = WEB / "src" / "api" / "generated"
BUNDLE = WEB.parent / "src" / "assay" / "server" / "static"
FONTS = WEB / "node_modules" / "@fontsource-variable"


def generate_schemas(folder: Path) -> None:
    """Write the schemas of the server as it is now."""
    document = folder.with_suffix(".json")
    with document.open("wb") as output:
        subprocess.run([sys.executable, "-m", "assay.server.openapi"], stdout=output, check=True)
    subprocess.run(["node", "schemas.js", document, folder], cwd=WEB, check=True)


def build_bundle(folder: Path) -> None:
    """Write the pages, with the licences of what they contain."""
    vite = WEB / "node_modules" / "vite" / "bin" / "vite.js"
    subprocess.run(["node", vite, "build", "--outDir", folder, "--logLevel", "error"], cwd=WEB, check=True)
    # Vite lists the packages whose code it bundles, which leaves out the fonts.
    with (folder / "licenses.md").open("ab") as licenses:
        for font in sorted(FONTS.iterdir()):
            licenses.write(f"\n## {font.name}\n\n".encode() + (font / "LICENSE").read_bytes())


def differing(fresh: Path, kept: Path) -> list[Path]:
    """The files that are in only one folder or not the same in both."""
    new, old = (
        {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}
        for root in (fresh, kept)
    )
    return sorted(name for name in new.keys() | old.keys() if new.get(name) != old.get(name))


def update(fresh: Path, kept: Path) -> None:
    """Change only what differs, the index after what it names, so that a running server keeps working."""
    for name in sorted(
        differing(fresh, kept), key=lambda name: (not (fresh / name).exists(), -len(name.parts))
    ):
        if (fresh / name).exists():
            (kept / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fresh / name, kept / name)
        else:
            (kept / name).unlink()


def main() -> None:
    """Run the steps that were asked for, one builder at a time."""
    steps = {"schemas": (generate_schemas, SCHEMAS), "bundle": (build_bundle, BUNDLE)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if anything is stale")
    parser.add_argument("--only", choices=steps)
    arguments = parser.parse_args()
    with FileLock(WEB / "node_modules" / ".build.lock"), tempfile.TemporaryDirectory() as scratch:
        for name in [arguments.only] if arguments.only else steps:
            (make, kept), fresh = steps[name], Path(scratch, name)
            try:
                make(fresh)
            except subprocess.CalledProcessError as error:
                sys.exit(error.returncode)
            if not arguments.check:
                update(fresh, kept)
            elif stale := differing(fresh, kept):
                sys.exit(f"Stale in {kept}: {', '.join(map(str, stale))}. Run `make web`.")


if __name__ == "__main__":
    main()
