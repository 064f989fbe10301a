"""One carrier's voyage as it is planned: where it will be, when, and with what aboard."""

from workbench.advice.admiral.staff import Assignment, Staff
from workbench.campaign.week.cargo.holds import aboard
from workbench.intel.view import KnownStar
from workbench.orders.conditions import AllOf, AnyOf, EnemyLooks, FleetAt, Look
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks import Colonise, GoTo, Land, Load, Take, Task, Unload
from workbench.rules.ships import Cargo, fewest_covering
from workbench.space.routes import weeks_needed
from workbench.space.squares import distance


class VoyagePlan:
    """It is planned past the mailing, so that others keep off its stars, but written only to its end."""

    def __init__(self, staff: Staff, command: Assignment) -> None:
        self._staff, self.command = staff, command
        fleet = command.fleet
        self.at, self.week, self.speed = fleet.at, 0, fleet.speed
        self.gu, self.sgu = aboard(fleet, Cargo.GU), aboard(fleet, Cargo.SGU)
        self.hold = sum(ship.design.hold for ship in fleet.ships)
        self._docks = aboard(fleet, Cargo.DOCK)
        self.tasks: list[Task] = []
        self.reasons: list[str] = []
        self._writing = True
        self._standing: Standing | None = None

    @property
    def goodies(self) -> int:
        return self.gu + Cargo.SGU.room * self.sgu

    @property
    def is_written(self) -> bool:
        """Whether it has tasks enough for the mailing."""
        return self.week >= self._staff.weeks or not self._writing

    def weeks_to(self, star: KnownStar) -> int:
        return weeks_needed(distance(self.at, star.at), self.speed)

    def land(self, star: KnownStar, need: int, why: str, *, exactly: bool = False) -> int:
        """Lands the fewest GU that meet the need, or else all. Returns how many."""
        gu, sgu = fewest_covering(need, self.gu, self.sgu) or (self.gu, self.sgu)
        landed = gu + Cargo.SGU.room * sgu
        if not self.is_written:
            self.reasons.append(why)
            self._write_landing(star, Land(Cargo.GU, landed if exactly or landed < need else None))
        self.week += max(1, self.weeks_to(star))
        self.at, self.gu, self.sgu = star.at, self.gu - gu, self.sgu - sgu
        return landed

    def load(self, yard: KnownStar) -> None:
        """Goes to the yard and fills up with single GU, if that can be paid for."""
        staff, arrival = self._staff, self.week + max(0, self.weeks_to(yard) - 1)
        if not self.is_written and self.at != yard.at:
            self.tasks.append(GoTo(yard.place))
            self.reasons.append(f"goes to {yard.place.label} for GU")
        self.at, self.week = yard.at, arrival
        price = staff.view.house.price(Cargo.GU.printed_name)
        if not self.is_written:
            if staff.budget.spend(yard.at, (self.hold - self.gu) * price, arrival):
                self._write_loading()
            elif self.goodies or self._load_part(yard, price):
                return
            else:
                self.reasons.append("waits for the money to load")
                self._writing = False
        self.gu, self.sgu = self.hold, 0

    def file(self) -> None:
        can_load = self.goodies or self._staff.quiet_yards
        idle = "finds no star worth the voyage" if can_load else "has no safe yard to load at"
        reasons = "; ".join(dict.fromkeys(self.reasons)) or idle
        self._staff.order(self.command, self.tasks, f"{self.command.fleet.name} {reasons}.", self._standing)

    def _land_under_fire(self, star: KnownStar, squadron: str) -> None:
        """With the squadron there too it stays in a battle, and makes for the planet (rules 6.1, 9.5)."""
        both_there = AllOf((FleetAt(self.command.fleet.name, star.place), FleetAt(squadron, star.place)))
        stays = AnyOf((both_there, EnemyLooks(Look.SMALLER))) if self.command.fleet.guns else both_there
        self._standing = Standing(OnMeeting(Option.ATTACK, stays, Option.RETREAT))
        self.reasons.append(f"lands at {star.place.label} under the guns of {squadron}")

    def _write_loading(self) -> None:
        self.tasks += [Land(Cargo.DOCK, self._docks)] if self._docks else []
        self.tasks += [Unload(Cargo.SGU), Load(Cargo.GU)] if self.sgu else [Load(Cargo.GU)]
        self._docks = 0

    def _load_part(self, yard: KnownStar, price: int) -> bool:
        """Only an empty hold is sure to have the room."""
        if self.command.fleet.goodies or self._docks:
            return False
        counts = range(self.hold - 1, (self.hold - 1) // 2, -1)
        self.gu = next((n for n in counts if self._staff.budget.spend(yard.at, n * price, self.week)), 0)
        self.tasks += [Load(Cargo.GU, self.gu)] if self.gu else []
        return bool(self.gu)

    def _write_landing(self, star: KnownStar, landing: Land) -> None:
        """Once the enemy is about, any star may be his: `take` wins it, and `colonise` would not."""
        staff = self._staff
        if star.owner and star.at in staff.cover and not self._standing:
            self._land_under_fire(star, staff.cover[star.at])
        kind = Take if star.owner or staff.intelligence.at_war else Colonise
        last = self.tasks[-1] if self.tasks else None
        if landing.count:
            self.tasks += [GoTo(star.place), landing] if self.at != star.at else [landing]
        elif isinstance(last, kind):
            self.tasks[-1] = last.with_stops((*last.stops, star.place))
        else:
            self.tasks.append(kind((star.place,)))
