"""The Processing provider: thin algorithms between QGIS's layers and the engine."""
