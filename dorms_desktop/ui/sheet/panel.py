"""What the sheet's boxes have in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QTabWidget, QWidget

from dorms_desktop.rules.character import Character
from dorms_desktop.ui.sheet.draft import Draft
from dorms_desktop.ui.sheet.terms import brief
from dorms_desktop.ui.theme import font
from dorms_desktop.ui.widgets.parts import STRETCH, column, frame, label


class Panel(QFrame):
    """Redrawn before its controls take their values, so a picker has its choices by then."""

    def __init__(self, draft: Draft, role: str = "panel") -> None:
        super().__init__()
        self.draft = draft
        self.setProperty("role", role)
        draft.updated.connect(self._updated)

    def _updated(self) -> None:
        self.refresh(self.draft.character)

    def refresh(self, character: Character) -> None:
        raise NotImplementedError


class TabbedPanel(Panel):
    def __init__(self, draft: Draft, name: str) -> None:
        super().__init__(draft)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(name)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        self.setLayout(column(self.tabs))

    def add_tab(self, layout: QLayout) -> None:
        layout.setContentsMargins(12, 6, 12, 10)
        self.tabs.addTab(frame(layout), "")

    def name_tabs(self, *tabs: tuple[str, int | bool]) -> None:
        """Each title comes with its count, or with whether there is anything behind it."""
        for place, (title, contents) in enumerate(tabs):
            mark = "•" if contents is True else contents or ""
            if self.tabs.tabText(place) != (text := f"{title} {mark}".strip()):
                self.tabs.setTabText(place, text)


class Flag(QLabel):
    """A warning that takes no room while there is nothing to say."""

    def __init__(self, role: str = "accent") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setFont(font(0.9))
        self.setWordWrap(True)
        self.hide()

    def say(self, *sentences: str) -> None:
        self.setText(" ".join(brief(sentence) for sentence in sentences if sentence))
        self.setHidden(not self.text())


def figure(name: str, scale: float) -> QLabel:
    widget = label()
    widget.setFont(font(scale, bold=True))
    widget.setAccessibleDescription(name)
    return widget


def captioned(caption: str, part: QWidget | QLayout) -> QLayout:
    return column(label(caption, "caption"), part, STRETCH, spacing=2)
