"""An outline as one web page that works offline, with the chart to zoom and the battles to step through."""

from workbench.intel.view import KnownStar, PlayerView
from workbench.orders.wording import fleet_words
from workbench.post.captions import Atlas, cargo_text
from workbench.post.chart.svg import SQUARE_IN_SVG, chart_svg, legend_svg
from workbench.post.report.forces import sizes_text
from workbench.post.report.holdings import star_notes
from workbench.post.report.outline import Outline
from workbench.post.report.sections_html import sections_html, sections_script, sections_style
from workbench.post.templating import templates
from workbench.rules.counting import counted
from workbench.rules.money import mt_text
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square


def report_html(outline: Outline, view: PlayerView, accent: str) -> str:
    page = templates("workbench.post.report").get_template("report.html")
    return page.render(
        outline=outline,
        accent=accent,
        chart=chart_svg(view),
        legend=legend_svg(view),
        gazetteer=_gazetteer(view),
        sections=sections_html(outline),
        sections_style=sections_style(),
        sections_script=sections_script(),
    )


def _gazetteer(view: PlayerView) -> dict[str, object]:
    """What the chart's script says about each square."""
    notes: dict[Square, list[str]] = {}
    for fleet in view.fleets:
        notes.setdefault(fleet.at, []).append(f"Your fleet {fleet.name}: {counted(len(fleet.ships), 'ship')}")
    for seen in view.sightings:
        notes.setdefault(seen.at, []).append(
            f"{seen.side} seen in week {seen.week}: {sizes_text(seen.sizes)}"
        )
    for pile in view.piles:
        if cargo := cargo_text(pile.gu, pile.sgu, pile.docks):
            notes.setdefault(pile.at, []).append(f"Cargo here: {cargo}")
    atlas = Atlas(view)
    return {
        "scale": SQUARE_IN_SVG,
        "size": (CHART_WIDTH, CHART_HEIGHT),
        "home": view.home.at,
        "places": [
            _place(at, atlas.stars.get(at), notes.get(at, []), view)
            for at in dict.fromkeys([*atlas.stars, *notes])
        ],
        "zones": [
            {
                "name": ", ".join(filter(None, (zone.name, zone.kind))),
                "squares": zone.squares,
                "closed": zone.kind.impassable,
            }
            for zone in view.zones
        ],
        "fleets": [
            {"name": fleet.name, "who": fleet_words(fleet.name), "at": fleet.at} for fleet in view.fleets
        ],
    }


def _place(at: Square, star: KnownStar | None, notes: list[str], view: PlayerView) -> dict[str, object]:
    if star is None:
        return {"at": at, "facts": notes}
    return {
        "at": at,
        "number": star.number,
        "words": star.place.label,
        "facts": [_star_facts(star, view), *notes],
        "orders": _orders_for(star, view),
    }


def _star_facts(star: KnownStar, view: PlayerView) -> str:
    worth = f"{mt_text(star.production)} a week" if star.production is not None else "worth unknown"
    if star.owner is view.side:
        holding = f"yours, with {star.gu or 0} GU"
    elif star.seen is None:
        holding = "not yet visited"
    else:
        held = f"{star.owner} held it" if star.gu is None else f"{star.owner} had {star.gu} GU here"
        holding = f"{held if star.owner else 'unowned'} in week {star.seen}"
    return "; ".join([counted(star.suns, "sun"), worth, holding, *star_notes(star)])


def _orders_for(star: KnownStar, view: PlayerView) -> list[str]:
    there = f"go to {star.place.label}"
    if star.owner is view.side:
        return [there, f"{there}; land 1 GU"]
    if star.owner:
        return [there, f"{there}; land {'1' if star.home_of else 'enough'} GU"]
    return [there, f"explore {star.place.label}", f"colonise {star.place.label}"]
