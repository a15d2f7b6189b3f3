"""Builds the wheel for pip (PEP 517): the package, and a copy of Troupe's shared library when one is at hand."""

import base64
import hashlib
import os
import re
import sysconfig
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def library() -> Path | None:
    """TROUPE_LIBRARY, else the checkout's, else that of the installation which this folder is a part of."""
    if named := os.environ.get("TROUPE_LIBRARY"):
        return Path(named)
    places = [*HERE.glob("../../build/release"), *HERE.glob("../../../lib*"), *HERE.glob("../../../lib/*-linux-*")]
    found = (place / name for name in ("libtroupe-present.so.0", "libtroupe.so.0") for place in places)
    return next((path for path in found if path.is_file()), None)


def record_of(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    files = {f"troupe/{path.name}": path.read_bytes() for path in sorted(HERE.glob("troupe/*")) if path.is_file()}
    version = re.findall(r'__version__ = "(.+)"', files["troupe/__init__.py"].decode())[0]
    platform = "any"
    if shared := library():
        files["troupe/libtroupe.so"] = shared.read_bytes()
        platform = re.sub(r"[-.]", "_", sysconfig.get_platform())

    info = f"troupe-{version}.dist-info"
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: troupe\nVersion: {version}\nSummary: An engine for game characters\n"
        "License: MIT\nRequires-Python: >=3.10\n"
    ).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: troupe\nRoot-Is-Purelib: {str(not shared).lower()}\nTag: py3-none-{platform}\n"
    ).encode()
    files[f"{info}/RECORD"] = ("".join(record_of(*file) for file in files.items()) + f"{info}/RECORD,,\n").encode()

    wheel = f"troupe-{version}-py3-none-{platform}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return wheel
