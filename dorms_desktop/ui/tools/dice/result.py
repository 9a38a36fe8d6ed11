"""The latest roll, large."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from dorms_desktop.rules.model.log import Entry, Rolled
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.captions import figure
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import STRETCH, announce, column, row, set_role


class ResultCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.result = figure("Result", 2.4)
        self.result.setMinimumWidth(em(4))
        self.result.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.what, self.detail = ElidedLabel(), ElidedLabel(role="muted")
        self.what.setFont(font(1.1, bold=True))
        words = column(STRETCH, self.what, self.detail, STRETCH, spacing=2)
        self.setLayout(row(self.result, (words, 1), spacing=14, margin=10))
        self.show_rolls([])

    def show_rolls(self, entries: list[Entry]) -> None:
        """Several are the checks of a whole party."""
        rolls = [e.fact if isinstance(e.fact, Rolled) else Rolled(e.headline) for e in entries]
        if not entries:
            result, what = "–", "Nothing rolled yet"
            detail = "Click a die, or type and press Enter."
        elif len(entries) == 1:
            total = "–" if rolls[0].total is None else str(rolls[0].total)
            verdicts = {None: total, True: "succeeds", False: "fails"}
            what, result = rolls[0].what, verdicts[rolls[0].succeeded]
            detail = " ".join(entries[0].details)
        else:
            failed = [roll.what for roll in rolls if roll.succeeded is False]
            result, what = f"{len(entries) - len(failed)} of {len(entries)}", "succeed"
            detail = f"Failed: {', '.join(failed)}" if failed else "Nobody fails."
        self.result.setText(result[:20].capitalize())
        set_role(self.result, "accent" if entries else "muted")
        self.what.setText(what)
        self.detail.setText(detail)
        if entries and self.isVisible():
            announce(self, f"{what[:100]}: {result[:20]}")
