"""Scripts that build the environment, the shoreline, the wheel and the zip."""
