"""The data files and the environments that the benchmarks make once and keep."""

import argparse
import re
import shutil
import site
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
_RELEASE = "2990f94"
_REQUIREMENTS = {
    "evidently": ["evidently==0.7.23", "pandas<3", "pyarrow"],
    "spark": ["pyspark==4.3.0"],
    "mlflow": ["mlflow-skinny==3.19.0"],
}


def add_folder_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=lambda text: Path(text).resolve(),
        default=HERE.parent / "build" / "bench",
        help="where data, environments and reports are kept (build/bench)",
    )


def data_file(folder: Path, rows: int, form: str, models: int = 3, groups: int = 0) -> Path:
    """`form` is `csv`, `parquet` or `parts`.

    Another process writes it, because Linux counts a parent's peak memory towards that of its children.
    """
    path = folder / f"{rows}-rows-{models}-models-{groups}-groups.{form}"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_stem("unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        arguments = map(str, (unfinished, rows, models, groups))
        subprocess.run([sys.executable, HERE / "make_data.py", *arguments], check=True)
        unfinished.rename(path)
    return path


def environment(folder: Path, name: str) -> Path:
    """The Python of an environment for something that evalreport does not depend on."""
    home = folder / "environments" / name
    python, installed = home / "bin" / "python", home / "installed"
    if not installed.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *_REQUIREMENTS[name]], check=True, stdout=sys.stderr)
        installed.touch()
    return python


def released_source(folder: Path) -> Path:
    """Version 0.2.0 from the repository's history, to run on the same libraries as this one."""
    home = folder / _RELEASE
    if not home.exists():
        archive = subprocess.check_output(["git", "archive", _RELEASE, "evalreport", "templates"], cwd=HERE.parent)
        home.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=archive, cwd=home, check=True)
    return home


def borrow_packages(python: Path) -> None:
    """Lets this process import what another environment has, after its own packages."""
    (packages,) = python.parent.parent.glob("lib/python*/site-packages")
    site.addsitedir(str(packages))


def examples(page: str, language: str) -> list[str]:
    """The manual's blocks of code."""
    text = (HERE.parent / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)
