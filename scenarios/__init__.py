"""The bundled scenarios and their policies."""
