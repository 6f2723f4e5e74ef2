"""Installs ONNX Runtime into the user's QGIS profile, and tells which one is in use."""
