"""Playing a mailing whose time has come. Each step is stored, so a killed postmaster goes on where it was."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from workbench.advice.admiral import Temperament, write_orders
from workbench.battle.state import Battle
from workbench.ledger.backup import back_up
from workbench.ledger.folders import BACKUPS
from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import Halt, HaltAt, StandIn
from workbench.referee import history, intray, outtray, running, undone
from workbench.referee.post import cover_drafts, status
from workbench.referee.postmaster.alerts import alert_once
from workbench.rules.sides import PLAYERS
from workbench.space.squares import square_text

LARGE_BATTLE = 10
"""Ships, of all sides together."""
BACKUPS_KEPT = 3

_STOOD_IN = {
    StandIn.OLD_ORDERS: "You had no orders in by the deadline, so your fleets went on as before.",
    StandIn.ADMIRAL: "You had no orders in by the deadline, so the computer wrote them.",
}


def play(ledger: Ledger, now: datetime) -> Iterator[str]:
    if not status.is_playing(ledger):
        yield from _begin_if_due(ledger, now)
    if not status.is_playing(ledger):
        return
    if ledger.register.post.schedule.stand_in is StandIn.ADMIRAL:
        _let_the_admiral_stand_in(ledger)
    while running.weeks_left(ledger):
        if halt := _play_or_halt(ledger):
            yield from _call_to_the_desk(ledger, halt, now)
            return
    _back_up(ledger)
    post, draft = (
        ledger.register.post,
        cover_drafts.draft_for(ledger.folder, ledger.world.mailing, is_open=True),
    )
    notes = dict(draft.notes)
    for side in post.absent:
        notes[side] = f"{_STOOD_IN.get(post.schedule.stand_in, '')}\n\n{notes.get(side, '')}".strip()
    mailing = outtray.mail(ledger, outtray.covering_for(ledger, draft.next_weeks, draft.due, notes, now), now)
    if not draft.is_empty:
        cover_drafts.keep(ledger.folder, cover_drafts.CoverDraft(draft.mailing))
    yield f"Mailing {mailing.number} is played, backed up and written."
    yield from mailing.warnings


def _begin_if_due(ledger: Ledger, now: datetime) -> Iterator[str]:
    world, post, anchor = ledger.world, ledger.register.post, ledger.head.anchor
    time = None if world.is_mid_mailing or world.outcome else status.time_to_play(ledger)
    if time is None or now < time:
        return
    missing = running.missing_orders(ledger)
    if missing and (post.packets_to_send == anchor or any(mail.side in missing for mail in post.waiting)):
        return
    why = status.hindrance(ledger, now)
    if why or not status.may_play(ledger):
        why = why or f"Both sides are in. Run mailing {world.mailing} on the Week page."
        key = f"waiting {anchor} {time.isoformat() if missing else ''} {why}"
        if alert_once(ledger, key, f"mailing {world.mailing} waits for you", why, now):
            yield why
        return
    with ledger.writing(f"The postmaster begins mailing {world.mailing}.") as change:
        change.register.post.playing, change.register.post.absent = anchor, missing
    if missing:
        yield f"The deadline has passed with no orders from {' or '.join(missing)}."


def _let_the_admiral_stand_in(ledger: Ledger) -> None:
    for side in running.missing_orders(ledger):
        orders = write_orders(history.view_at(ledger, side), Temperament.STEADY).encode()
        filings = intray.examine(ledger, orders, f"Admiral of {side}", side, forecast=False)
        intray.file(ledger, filings, skip_bad=True)


def _play_or_halt(ledger: Ledger) -> str | None:
    """A week with a battle for the referee, or with work of his that would be passed over, is left to him."""
    post, world = ledger.register.post, ledger.world
    halt_at = post.schedule.halt_at
    ruling, left_out = undone.unattended_ruling(ledger)
    given, week = running.next_week(ledger, ruling)
    battle = next((setup.battle for setup in week.setups if _is_wanted(ledger, setup.battle, halt_at)), None)
    if battle and battle.square:
        star = f"{world.galaxy.place(battle.square).label} " if world.galaxy.star_at(battle.square) else ""
        job = (
            f"Rule on the battle at {star}{square_text(battle.square)} in week {world.week}: on the Week "
            "page, tick Stop at each battle and run the mailing."
        )
    elif left_out or undone.corrections_due(ledger):
        job = f"Plots, dice or a correction of yours wait for week {world.week}. Run it on the Week page."
    else:
        running.store(ledger, given, week)
        return None
    text = f"{job} The postmaster then goes on."
    if post.halt != Halt(ledger.head.id, text):
        with ledger.writing(f"The postmaster halts for the referee in week {world.week}.") as change:
            change.register.post.halt = Halt(ledger.head.id, text)
    return text


def _is_wanted(ledger: Ledger, battle: Battle, halt_at: HaltAt) -> bool:
    return {
        HaltAt.NONE: False,
        HaltAt.ALL: True,
        HaltAt.PLAYERS: set(PLAYERS) <= {one.ship.side for one in battle.combatants},
        HaltAt.STARS: bool(battle.square and ledger.world.galaxy.star_at(battle.square)),
        HaltAt.LARGE: len(battle.combatants) >= LARGE_BATTLE,
    }[halt_at]


def _call_to_the_desk(ledger: Ledger, text: str, now: datetime) -> Iterator[str]:
    """Not within an hour of the last call in this mailing: he is probably still at the desk."""
    prefix, queued = f"battle {ledger.head.anchor} ", ledger.register.post.queued
    calls = (mail.time for key, mail in queued.items() if key.startswith(prefix))
    if all(now - time >= timedelta(hours=1) for time in calls):
        alert_once(ledger, f"{prefix}{ledger.head.id}", "a battle waits for your ruling", text, now)
    yield text


def _back_up(ledger: Ledger) -> None:
    """Each backup holds all that went before, so only the latest few are kept."""
    folder = ledger.folder / BACKUPS
    back_up(ledger, folder / f"mailing-{ledger.world.mailing:03}.zip")
    for old in folder.glob("mailing-[0-9][0-9][0-9].zip"):
        if int(old.stem[-3:]) <= ledger.world.mailing - BACKUPS_KEPT:
            with suppress(OSError):
                old.unlink()
