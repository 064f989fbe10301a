"""Marks on a page, and the PDF and SVG that are made of them."""
