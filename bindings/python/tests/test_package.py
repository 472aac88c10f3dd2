"""Installs the package in clean virtual environments, outside the checkout."""

import re
import subprocess
import sys
import zipfile

import pytest

from support import ROOT, run_python

SMOKE_TEST = """
    import importlib.util, pathlib, sys, urto
    assert urto.__file__.startswith(sys.prefix)
    assert not any(map(importlib.util.find_spec, ["pygame", "PIL"]))
    urto.assets.save_png("a.png", urto.Mask.filled(4, 4).to_rgba())
    ship = urto.Sprite(urto.Mask("a.png"), angle=0.5)
    assert urto.overlaps(ship, urto.Circle((0, 0), 1))
    assert pathlib.Path(urto.__file__).with_name("_urto.pyi").exists()
    print(pathlib.Path("/proc/self/maps").read_text())
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the process's mappings")


def install_and_run(requirement, directory):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", directory / "venv"], check=True)
    python = directory / "venv" / "bin" / "python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run(
        [*pip, "install", "--quiet", "--no-compile", requirement], check=True, cwd=directory
    )
    return run_python(SMOKE_TEST, python=python, cwd=directory)


def test_the_wheel_needs_only_glibc(tmp_path):
    (wheel,) = (ROOT / "build" / "wheel" / "repaired").glob("*.whl")
    assert "_urto" in install_and_run(wheel, tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        (module,) = (archive.extract(name, tmp_path) for name in names if ".so" in name)
    assert {"urto/py.typed", "urto/licenses/nanobind", "urto/licenses/libhwy"} <= set(names)
    dynamic_section = subprocess.check_output(["readelf", "--dynamic", module], text=True)
    needed = set(re.findall(r"\(NEEDED\).*\[(lib\w+)", dynamic_section))
    assert "libc" in needed
    assert needed <= {"libc", "libm"}


@pytest.mark.slow
def test_pip_installs_the_last_commit_from_a_git_url(tmp_path):
    assert "_urto" in install_and_run(f"git+{ROOT.as_uri()}", tmp_path)
