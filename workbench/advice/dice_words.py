"""The dice words in the orders that a player sent, to hold his report to them."""

from pathlib import Path

from workbench.errors import Illegal
from workbench.files import read_bytes
from workbench.intel.view import PlayerView
from workbench.orders.limits import MESSAGE_BYTES
from workbench.orders.parser import read_header
from workbench.post.mail.incoming.letter import orders_text
from workbench.post.mail.incoming.read import read_mail


def words_sent(file: Path, view: PlayerView) -> str:
    """Those of the last mail in the file that is for this report's side and mailing."""
    mails = read_mail(read_bytes(file, MESSAGE_BYTES), str(file))
    headers = [read_header(orders_text(mail.text)) for mail in mails]
    own = [h for h in headers if h.side in (None, view.side) and h.mailing in (None, view.mailing)]
    if not own:
        raise Illegal(
            f"{file} does not hold {view.side}'s orders for mailing {view.mailing}. "
            "Give the orders that this report answers, not the form that came with it."
        )
    return own[-1].dice
