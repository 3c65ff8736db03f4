"""Set up .venv, then open the window. It needs nothing but Python."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-render-util0 fonts-noto-cjk"
)


def install() -> None:
    """Unless .venv has what pyproject.toml asks for already. Only this step uses the network."""
    wanted, installed = (ROOT / "pyproject.toml").read_bytes(), VENV / "pyproject.installed"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    version = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    if not sys.version.startswith(version + "."):
        sys.exit(f"Run this with Python {version}. This is {sys.version.split()[0]}.")
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PROGRAMS / "python", "-m", "pip", "install", "-e", ".", "--group", "dev"], cwd=ROOT):
        sys.exit("pip could not install the libraries. Its message is above.")
    installed.write_bytes(wanted)


def missing_on_linux(plugin: str) -> list[str]:
    """The system libraries that one of Qt's platform plugins lacks, and a Japanese font if there is none."""
    plugins = [str(path) for path in VENV.glob(f"lib/*/site-packages/PySide6/Qt/plugins/platforms/libq{plugin}.so")]
    missing = sorted(set(re.findall(r"(\S+) => not found", _output("ldd", *plugins))))
    if plugin == "xcb" and shutil.which("fc-list") and not _output("fc-list", ":lang=ja"):
        missing.append("a Japanese font")
    return missing


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("then", nargs="?", choices=["open", "test", "stop"], default="open", help="after setting up")
    then = parser.parse_args().then
    install()
    if sys.platform == "linux" and (missing := missing_on_linux("offscreen" if then == "test" else "xcb")):
        print(f"Missing from this system: {', '.join(missing)}.", file=sys.stderr)
        print(f"On Debian or Ubuntu: sudo apt-get install {DEBIAN_PACKAGES}", file=sys.stderr)
        return 1
    if then == "stop":
        return 0
    return subprocess.call([PROGRAMS / ("pytest" if then == "test" else "tsukami")], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
