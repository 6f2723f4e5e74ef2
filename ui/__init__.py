"""The dock. It runs the toolbox's algorithms, and holds no detection logic."""
