"""Simulated sample scenes, and the demonstration that `make run` gives."""
