"""The bundled weights, loading models by name, and registering them with transformers."""
