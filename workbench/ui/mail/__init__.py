"""The mail notebook: plain models of the packets and the settings, and the pages that show them."""
