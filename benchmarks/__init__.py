"""Commands that reproduce the published figures, on the product's own polygons."""
