"""Runs QGIS's Python in a child process, where a crash cannot take QGIS along."""

import os
import subprocess
import sys
from pathlib import Path

from qgis.core import QgsNetworkAccessManager
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtNetwork import QNetworkProxy

from ...core.errors import CancelledError, SlickBrickError
from ...core.feedback import Feedback

POLL_S = 0.2


def interpreter() -> Path:
    """`sys.executable` is QGIS itself on Windows and macOS."""
    versioned = f"python{sys.version_info.major}.{sys.version_info.minor}"
    prefix, beside = Path(sys.exec_prefix), Path(sys.executable).parent
    candidates = (
        prefix / "python.exe",
        beside / "python.exe",
        prefix / "bin" / versioned,
        beside / "bin" / "python3",
        beside / "python",
    )
    for candidate in candidates:
        if candidate.is_file():
            return candidate
    raise SlickBrickError(
        "Cannot find the Python program of this QGIS in {folder}. "
        "Install onnxruntime with the tool that QGIS came from.",
        folder=prefix,
    )


def run_python(
    arguments: list[str], feedback: Feedback, environment: dict[str, str]
) -> tuple[int, str]:
    """The exit status, and everything that the child wrote."""
    with subprocess.Popen(
        [str(interpreter()), *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        while not feedback.cancelled():
            try:
                output, _ = child.communicate(timeout=POLL_S)
            except subprocess.TimeoutExpired:
                continue
            return child.returncode, output
        child.kill()
    raise CancelledError


def proxy_environment() -> dict[str, str]:
    """The HTTP proxy of QGIS's options, as pip takes it."""
    proxy = QgsNetworkAccessManager.instance().fallbackProxy()
    if proxy.type() != QNetworkProxy.ProxyType.HttpProxy or not proxy.hostName():
        return {}
    url = QUrl()
    url.setScheme("http")
    url.setHost(proxy.hostName())
    url.setPort(proxy.port())
    if proxy.user():
        url.setUserName(proxy.user())
        url.setPassword(proxy.password())
    return {"PIP_PROXY": bytes(url.toEncoded()).decode()}
