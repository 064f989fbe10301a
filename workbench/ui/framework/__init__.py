"""What every page is built on."""

IN_LAB = "WORKBENCH_LAB"
"""The environment variable set in the kernels of `workbench lab`, whose page has BokehJS loaded."""
