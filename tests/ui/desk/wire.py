"""What a kernel would send to the browser, message by message."""

import json
from contextlib import contextmanager

import pytest
from comm import DummyComm


@contextmanager
def wire():
    """Yields a list that grows by (kind, widget's id, content as text)."""
    sent = []

    def publish(comm, kind, data=None, **_):
        sent.append((kind, comm.comm_id, json.dumps(data, default=str, ensure_ascii=False)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DummyComm, "publish_msg", publish)
        yield sent


def all_text(sent):
    return " ".join(text for _, _, text in sent)


def held_when_the_curtain_fell(sent, curtain):
    """All that had been sent to the widgets that were still open when the curtain was last put on show."""
    shown = f"IPY_MODEL_{curtain.widget.model_id}"
    fell = max(n for n, (_, _, text) in enumerate(sent) if shown in text)
    closed = {widget for kind, widget, _ in sent[:fell] if kind == "comm_close"}
    latest = {}
    for _, widget, text in (message for message in sent[:fell] if message[1] not in closed):
        latest.setdefault(widget, {}).update(json.loads(text).get("state") or {text: ""})
    return json.dumps(latest, ensure_ascii=False)
