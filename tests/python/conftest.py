"""ctest runs these with the built package on PYTHONPATH, and the build's folder in ZERMELO_BUILD."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["ZERMELO_BUILD"])
SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(*words):
    return subprocess.run([BUILD / "bin/zermelo", *map(str, words)], capture_output=True, text=True)


def example(name):
    return BUILD / "examples" / f"{name}.so"


def install_plugin(name, path):
    """As a linker does: a new file takes the old one's name."""
    Path(path).unlink(missing_ok=True)
    shutil.copy(BUILD / "test-plugins" / f"{name}.so", path)


def rows_of(path):
    lines = (SOURCE / path).read_text().splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
