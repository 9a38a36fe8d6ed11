"""What the sheet's boxes have in common: the character that they edit, and their frame."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFrame, QLayout, QTabWidget

from dorms_desktop.rules.edits.characters import EditCharacter, settled
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.panels.monsters.readers import read_damage
from dorms_desktop.ui.widgets.parts import column, frame


def with_unknown(names: Iterable[str], chosen: str) -> list[tuple[str, str]]:
    """A table's names for a picker, and the sheet's own if the table lacks it."""
    choices = [(name, name) for name in names]
    if chosen and (chosen, chosen) not in choices:
        choices.append((f"{chosen[:80]} (?)", chosen))
    return choices


class CharacterDraft(RecordDraft):
    def __init__(self, session: Session, parent: QObject) -> None:
        def edit(before: Character, after: Character, what: str) -> EditCharacter:
            return EditCharacter(before, after, f"edit {before.name}'s {what}")

        super().__init__(session, lambda who: session.state.characters.get(who), edit, parent)

    def settled(self, before: Character, after: Character) -> Character:
        return settled(before, after)

    def check(self, before: Character, after: Character) -> None:
        after.check()
        for dice in {item.heals for item in after.gear} - {item.heals for item in before.gear}:
            read_damage(dice)

    @property
    def tables(self) -> Tables:
        return self.session.state.tables

    @property
    def character(self) -> Character:
        return self.record or Character(id="", name="Nobody")

    def apply(self, label: str, change: Callable[[Character], Character]) -> bool:
        """An edit that is not typed, and so is stored at once as a step of its own."""
        self.session.commit_drafts()
        before = self.record
        return bool(before) and self.session.run(EditCharacter(before, change(before), label))


class Panel(QFrame):
    """Redrawn before its controls take their values, so a picker has its choices by then."""

    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__()
        self.draft = draft
        self.setProperty("role", "panel")
        draft.shown.connect(self._updated)

    def _updated(self) -> None:
        self.refresh(self.draft.character)

    def refresh(self, character: Character) -> None:
        raise NotImplementedError


class TabbedPanel(Panel):
    def __init__(self, draft: CharacterDraft, name: str) -> None:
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
