"""The bundled checkpoints, and loading models by name."""
