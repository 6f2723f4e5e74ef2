"""Networks, their training and the shipped ONNX files. Imports neither GDAL nor QGIS."""
