"""The engine, free of Qt and QGIS: rasters in, detections out."""
