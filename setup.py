"""Has CMake build the package's extension and the program zermelo. CMAKE_ARGS in the environment are passed on."""

import os
import re
import shlex
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
# The program is installed as it is, so that it starts no Python. Its path is known once it is built.
PROGRAMS: list[str] = []


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        build = Path(self.build_temp).resolve()
        settings = ["-DZERMELO_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        self.spawn(["cmake", "-S", str(ROOT), "-B", str(build), *settings, *shlex.split(os.getenv("CMAKE_ARGS", ""))])
        jobs = os.getenv("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        self.spawn(["cmake", "--build", str(build), "--target", "zermelo_python", "zermelo", "--parallel", jobs])
        place = Path(self.get_ext_fullpath(extension.name))
        place.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(build / "python" / "zermelo" / place.name), str(place))
        PROGRAMS.append(str(build / "bin" / "zermelo"))


[version] = re.findall(r"project\(Zermelo VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))
setup(
    version=version,
    ext_modules=[Extension("zermelo._core", sources=[])],
    data_files=[("bin", PROGRAMS)],
    cmdclass={"build_ext": BuildWithCMake},
)
