"""The JupyterLab server."""
