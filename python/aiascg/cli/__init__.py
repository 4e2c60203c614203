"""The command line: a thin face on `aiascg.workflow`."""
