"""The open campaign as the widgets see it: commands go in, signals come out."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Asked, Command, Forbidden, Run
from dorms_desktop.rules.engine.game import DiceMode
from dorms_desktop.rules.model.state import State
from dorms_desktop.storage.campaign_file import Change
from dorms_desktop.storage.errors import StorageError
from dorms_desktop.ui.base.players import Players
from dorms_desktop.ui.base.preferences import preferences

_FLASHES = "flashes"


class Session(QObject):
    about_to_act = Signal()  # The last call for an editor to commit its draft.
    about_to_play = Signal()  # Before a new command of the GM's, other than bookkeeping.
    changed = Signal(object)  # A Change, already on disk.
    finishing = Signal(object)  # The Command behind the `changed` that comes next.
    prompt_changed = Signal()
    notice = Signal(str)
    refused = Signal(str)
    show_page = Signal(str, str)  # A Page, and the id of a record to show on it or "".
    show_rule = Signal(str)  # A heading of the rules reference.
    open_campaign = Signal(Path)  # Another campaign, to take this one's place.
    write_failed = Signal(object)  # A StorageError.

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.real_dice = False
        self.flashes = bool(preferences().value(_FLASHES, True, bool))
        self.players = Players(self)
        self._forbidden: Forbidden | None = None
        self._flushing = False

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def prompt(self) -> Asked | Forbidden | None:
        """What waits for the GM: a question, or an objection that can be overruled."""
        return self._forbidden or self.campaign.asked

    def toggle_flashes(self) -> None:
        """Whether hits and moves show on tokens, on every screen."""
        self.flashes = not self.flashes
        preferences().setValue(_FLASHES, self.flashes)

    def run(
        self,
        action: Command | Run,
        d20: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> bool:
        """Whether it is done. If not, there is a `prompt`, or the GM has been told why."""
        if isinstance(action, Command):
            if not action.aside:
                self.about_to_play.emit()
            action = Run(
                action, dice=DiceMode.TYPED if self.real_dice else DiceMode.SETTING, d20=d20
            )
        run = action

        def execute() -> Change | Asked | Forbidden:
            outcome = self.campaign.execute(run, progress)
            if isinstance(outcome, Change):
                self.finishing.emit(run.command)
            return outcome

        return self._attempt(execute)

    def run_for_player(self, run: Run) -> None:
        """Leaves the GM's drafts and any objection be. A refusal is raised, for the player."""
        prompt = self.prompt
        try:
            outcome = self.campaign.execute(run)
        except StorageError as error:
            self.write_failed.emit(error)
            raise
        if isinstance(outcome, Forbidden):
            self._forbidden = outcome
        elif isinstance(outcome, Change):
            self.finishing.emit(run.command)
            self.changed.emit(outcome)
        if self.prompt is not prompt:
            self.prompt_changed.emit()

    def dismiss(self) -> None:
        """Drops the prompt, and the action that waits on it."""
        self._attempt(self.campaign.cancel)

    def undo(self) -> None:
        if self.prompt is not None:
            self.dismiss()
        else:
            self._attempt(self.campaign.undo)

    def redo(self) -> None:
        self._attempt(self.campaign.redo)

    def commit_drafts(self) -> None:
        if not self._flushing:
            self._flushing = True
            try:
                self.about_to_act.emit()
            finally:
                self._flushing = False

    def _attempt(self, step: Callable[[], Change | Asked | Forbidden | None]) -> bool:
        self.commit_drafts()
        prompt, self._forbidden, outcome = self.prompt, None, None
        try:
            outcome = step()
        except StorageError as error:
            self.write_failed.emit(error)
        except DormsError as error:
            self.refused.emit(str(error))
        if isinstance(outcome, Forbidden):
            self._forbidden = outcome
        elif isinstance(outcome, Change):
            self.changed.emit(outcome)
        if self.prompt is not prompt:
            self.prompt_changed.emit()
        return isinstance(outcome, Change)
