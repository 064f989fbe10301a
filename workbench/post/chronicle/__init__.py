"""The chronicle: a campaign's whole history as one page that works offline. It hides nothing."""
