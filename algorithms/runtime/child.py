"""What a child process needs from QGIS: its Python, and its proxy."""

import sys
from pathlib import Path

from qgis.core import QgsNetworkAccessManager
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtNetwork import QNetworkProxy

from ...core.errors import SlickBrickError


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


def proxy_environment() -> dict[str, str]:
    """The HTTP proxy of QGIS's options, as pip and model hubs take it."""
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
    return dict.fromkeys(("PIP_PROXY", "HTTPS_PROXY"), bytes(url.toEncoded()).decode())
