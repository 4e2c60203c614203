"""The web app and its API: a thin face of `workflow`."""
