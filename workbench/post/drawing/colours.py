"""The colours that paper and screen share."""

from msgspec import Struct

from workbench.rules.sides import Side

INK = "#222222"
PAPER = "#ffffff"
GREY = "#5d6675"
ALARM = "#b3261e"


class SideColours(Struct, frozen=True):
    fill: str
    """Of a counter."""
    text: str
    """Of the number on a counter."""
    line: str
    """Of all else: stars, tracks, labels and headings."""


# After Okabe and Ito's palette for the colour-blind. The fills differ in lightness too, for a grey print.
SIDE_COLOURS = {
    Side.PHROG: SideColours("#0072b2", PAPER, "#0072b2"),
    Side.TODE: SideColours("#ffc857", INK, "#c45500"),
    Side.PIRATE: SideColours("#111111", PAPER, "#111111"),
    Side.BUCCANEER: SideColours("#ffffff", INK, "#a8487f"),
    Side.ANDROID: SideColours("#3fb894", INK, "#007a59"),
}


def side_colour(side: Side) -> str:
    return SIDE_COLOURS[side].line


def tint(colour: str, strength: float) -> str:
    """The colour thinned with white."""
    return "#" + bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:])).hex()
