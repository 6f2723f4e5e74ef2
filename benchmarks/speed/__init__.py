"""Time and memory, beside Deepness and gdal_translate, on generated inputs of full size."""
