"""An open question as text, so that reopening the file resumes it."""

from importlib import import_module

import msgspec

from dorms_desktop.rules.command import Asked, Command, Run
from dorms_desktop.rules.game import DiceMode
from dorms_desktop.rules.log import Entry
from dorms_desktop.rules.questions import Question, Step

_RULES = "dorms_desktop.rules."


class _Stored(msgspec.Struct):
    module: str
    command: str
    arguments: msgspec.Raw
    steps: tuple[Step, ...]
    anyway: bool
    dice: DiceMode
    d20: int | None
    question: Question
    so_far: tuple[Entry, ...]


def dump(asked: Asked) -> str:
    run, kind = asked.run, type(asked.run.command)
    stored = _Stored(
        kind.__module__.removeprefix(_RULES),
        kind.__name__,
        msgspec.Raw(msgspec.json.encode(run.command)),
        run.steps,
        run.anyway,
        run.dice,
        run.d20,
        asked.question,
        asked.so_far,
    )
    return msgspec.json.encode(stored).decode()


def load(text: str | bytes) -> Asked | None:
    """None for a question that this version cannot resume. Nothing had taken effect."""
    try:
        stored = msgspec.json.decode(text, type=_Stored)
        kind = getattr(import_module(_RULES + stored.module), stored.command)
        if not issubclass(kind, Command):
            return None
        command = msgspec.json.decode(stored.arguments, type=kind)
    except (msgspec.DecodeError, ImportError, AttributeError, TypeError, ValueError):
        return None
    run = Run(command, stored.steps, stored.anyway, stored.dice, stored.d20)
    return Asked(run, stored.question, stored.so_far)
