"""Runs a command under bubblewrap, with no network, and seeing only Python and one folder."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import betalib
import lessonkit
from lessonkit.course import COURSE

WAIVER = "BETALIB_THROWAWAY_MACHINE"
REFUSAL = f"""\
Nothing was marked, because students' code cannot be run in a sandbox here: {{cause}}
Without one, it could read and change your files, and use your network.
If this is a throwaway machine, with nothing to lose, set the environment variable {WAIVER} \
to yes, and try again. The homework's README says more, under "If marking will not start"."""


class NoSandbox(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(REFUSAL.format(cause=cause))


def is_waived() -> bool:
    return os.environ.get(WAIVER) == "yes"


def require_sandbox() -> None:
    """Raise NoSandbox, unless Python starts in one and finds the course."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "import betalib, ipykernel_launcher"]
        trial = subprocess.run(sandboxed(command, Path(folder)), capture_output=True, text=True)
    if trial.returncode:
        said = trial.stderr.strip().rpartition("\n")[-1]
        raise NoSandbox(f'bubblewrap could not start Python. It said "{said}".')


def sandboxed(command: list[str], folder: Path) -> list[str]:
    """`command`, such that the only lasting thing that it can change is `folder`."""
    if sys.platform != "linux":
        raise NoSandbox("the sandbox needs Linux.")
    bwrap = shutil.which("bwrap")
    if not bwrap:
        raise NoSandbox("bubblewrap is not installed. Try `sudo apt install bubblewrap`.")
    # A slow cell's interrupt goes to the whole process group, and bubblewrap must outlive it.
    launcher = ["/bin/sh", "-c", 'trap "" INT; exec "$@"', "sh"]
    # Cleared outside, since bubblewrap's own environment can be read from inside.
    launcher += ["env", "-i", *(f"{name}={value}" for name, value in environment().items())]
    options = ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent"]
    options += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    options += ["--dir", str(COURSE)]  # the library needs it to exist, but nothing in it
    for path in sorted(set(python_files())):
        options += ["--ro-bind-try", str(path), str(path)]
    options += ["--bind", str(folder), str(folder)]
    return [*launcher, bwrap, *options, "--", *command]


def environment() -> dict[str, str]:
    return {
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "HOME": "/tmp",
        "USER": "student",
        "LANG": "C.UTF-8",
        "PYTHONUSERBASE": site.getuserbase(),
        "NBGRADER_EXECUTION": "autograde",
    }


def python_files() -> Iterator[Path]:
    """Programs and libraries. Never a whole prefix or clone, which may hold the teacher's files."""
    prefixes = ["/", "/usr", "/usr/local", sys.prefix, sys.base_prefix]
    for prefix in *map(Path, prefixes), *interpreter_prefixes():
        yield from (prefix / name for name in ("bin", "lib", "lib64", "pyvenv.cfg"))
    if site.ENABLE_USER_SITE:
        yield Path(site.getusersitepackages())
    yield Path("/etc/ld.so.cache")
    yield Path("/etc/fonts")  # or matplotlib's search for fonts warns, which fails a test
    yield from (Path(package.__path__[0]) for package in (betalib, lessonkit))


def interpreter_prefixes() -> Iterator[Path]:
    """An environment's `python` is a chain of links, and each of them must lead somewhere."""
    link = Path(sys.executable)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        yield link.parent.parent
    yield link.resolve().parent.parent
