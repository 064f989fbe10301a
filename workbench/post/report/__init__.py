"""The report: one outline, rendered as text, PDF and HTML."""
