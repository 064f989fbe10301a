"""The shipyard: two fleets are bought, placed on a board and sent to the desk."""
