"""What the forms of the action panel share."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from dorms_desktop.rules.model.fight import Situation
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import label, row, tooltip

# The keys of numbered choices, in the order of the keyboard.
DIGITS = "1234567890"


class Form(QWidget):
    """Only the form on show is refreshed. `finished` hands the keyboard back to the board."""

    finished = Signal()

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__()
        self.session, self.selection = session, selection

    def reset(self) -> None:
        """A new turn, or a new actor."""

    def refresh(self) -> None:
        """The fight or the GM's selection has changed."""

    def perform(self) -> None:
        """What Enter does."""

    def again(self) -> None:
        """The form's own key, pressed while it is on show."""

    def choose(self, name: str, targets: tuple[str, ...]) -> None:
        """Fills in a spell or an item, as if the GM had picked it."""

    def take_key(self, event: QKeyEvent) -> bool:
        """Whether the form has a use for a plain key."""
        return False


def tick_box(text: str, key: str = "", tip: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setToolTip(tooltip(f"{tip} ({key})" if key else tip))
    return box


class SituationBar(QWidget):
    changed = Signal()

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.advantage = tick_box("Advantage", "V", "Adds 1d4")
        self.disadvantage = tick_box("Disadvantage", "X", "Subtracts 1d4")
        self.modifier = NumberField("The GM's modifier to the roll")
        self.setLayout(
            row(self.advantage, self.disadvantage, label(caption, "muted"), self.modifier)
        )
        for signal in (
            self.advantage.toggled,
            self.disadvantage.toggled,
            self.modifier.valueChanged,
        ):
            signal.connect(self.changed)

    def value(self) -> Situation:
        return Situation(
            advantage=self.advantage.isChecked(),
            disadvantage=self.disadvantage.isChecked(),
            modifier=self.modifier.value(),
        )

    def reset(self) -> None:
        self.advantage.setChecked(False)
        self.disadvantage.setChecked(False)
        self.modifier.setValue(0)

    def take_key(self, event: QKeyEvent) -> bool:
        box = {"V": self.advantage, "X": self.disadvantage}.get(event.text().upper())
        if box:
            box.toggle()
        return box is not None
