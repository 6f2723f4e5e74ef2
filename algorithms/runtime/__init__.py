"""Installs ONNX Runtime and torch into the QGIS profile, and tells which are in use."""
