"""Each use case, once. `aiascg` exports them as the Python API."""
