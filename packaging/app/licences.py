"""Puts the licence of everything in a frozen app into its Licences folder, with an index.

build.sh runs it in its working folder. It fails on a package whose licence it cannot find.
"""

import json
import re
import shutil
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

APP = Path("frozen/Blabbox")
# By the name of a wheel that leaves out its licence, or those of the libraries inside it.
SUPPLIED = Path("scratch/licences")

_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|^OFL")
_LIBRARY = re.compile(r"\.(dll|dylib|so(\.\d+)*)$")


class Package(NamedTuple):
    name: str
    version: str
    source: str
    licences: dict[Path, Path]  # each file, by its place in the package's folder


def files_in(folder: Path) -> dict[Path, Path]:
    return {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}


def source_of(wheel: metadata.Distribution) -> str:
    """Return the address that its makers give for its source, or else their home page."""
    links = wheel.metadata.get_all("Project-URL", [])
    by_label = {label.lower(): url for label, _, url in (one.partition(", ") for one in links)}
    labels = "source", "source code", "repository", "github", "github: repo", "homepage"
    pages = (*map(by_label.get, labels), *wheel.metadata.get_all("Home-page", []))
    return next(filter(None, (*pages, *by_label.values())), "")


def wheels() -> Iterator[Package]:
    # Of PyInstaller, the app has the program that starts Python.
    for wheel in (*metadata.distributions(path=["carried"]), metadata.distribution("pyinstaller")):
        name = wheel.name.lower().replace("_", "-")
        found = {
            Path(*file.parts[1:]): Path(file.locate())
            for file in wheel.files or ()
            if _LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyc")
        }
        yield Package(name, wheel.version, source_of(wheel), found | files_in(SUPPLIED / name))


def conda_packages() -> Iterator[Package]:
    """Yield Python, and each package that one of the app's libraries came from."""
    libraries = {path.name.lower() for path in APP.rglob("*") if _LIBRARY.search(path.name)}
    for record in Path("python/conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        name = package["name"]
        if name == "python" or libraries & {Path(file).name.lower() for file in package["files"]}:
            info = Path(package["extracted_package_dir"], "info")
            found, about = (
                files_in(info / "licenses"),
                json.loads((info / "about.json").read_bytes()),
            )
            page = about.get("dev_url") or about.get("home") or about.get("homepage", "")
            yield Package(name, package["version"], page, found | files_in(SUPPLIED / name))


def main() -> None:
    index = ["Blabbox carries these. Each has its licences in the folder of its name.", ""]
    for package in sorted((*wheels(), *conda_packages()), key=lambda one: one.name):
        if not package.licences:
            raise SystemExit(
                f"A licence is missing: put it in packaging/app/licences/{package.name}"
            )
        for place, file in package.licences.items():
            copy = APP / "Licences" / package.name / place
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        index.append(f"{package.name} {package.version}  {package.source}".rstrip())
    (APP / "Licences" / "Index.txt").write_text("\n".join(index) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
