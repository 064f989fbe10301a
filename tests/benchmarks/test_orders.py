from msgspec import structs

from tests.orders.pond import POND
from workbench.orders.parser import parse
from workbench.post.mail.incoming.read import read_mail


def written(lines):
    return "".join(
        f"Wing {n}: load 4 GU; colonise 217, 231, Rana; go home\n"
        f"build 2 Moa, 1 Cargo Ship at Phrog as Wing {n}\n"
        f"Old {n}: in battle guns 60%, escort Wing {n}\n"
        f"if Rana is enemy and Old {n} is damaged then Old {n}: go home\n"
        for n in range(1, lines // 4 + 1)
    ).encode()


def reading(lines):
    data = written(lines)
    gazetteer = structs.replace(POND, fleets=tuple(f"Old {n}" for n in range(1, lines // 4 + 1)))

    def read():
        (incoming,) = read_mail(data, "orders.txt")
        assert len(parse(incoming.text, gazetteer).sheet.lines) == lines

    return read


def test_orders_are_read_in_linear_time(timed, figure):
    small, large = timed(reading(1_000), reading(10_000), rounds=5)
    figure(
        "10,000 lines of orders / 1,000", large / small, at_most=12, detail=f"{large:.2f} s, {small:.3f} s"
    )
