"""What the two tabs have in common: find a record on the left, read or edit it on the right."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import name_field
from dorms_desktop.ui.panels.monsters.listing import Source
from dorms_desktop.ui.panels.searching import SearchTable, add_search_key
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.empty import form_or_empty
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Part,
    action,
    button,
    column,
    frame,
    row,
    tooltip,
)
from dorms_desktop.ui.widgets.splitter import Splitter

_ORIGINS = {
    Source.SHIPPED: "Ships with the app. An edit makes this campaign's own version.",
    Source.EDITED: "This campaign's version of a shipped {}.",
    Source.OWN: "This campaign's own.",
}


class BestiaryTab(QWidget):
    """A subclass makes `draft` and `finder` first, and then its parts from the methods here."""

    draft: RecordDraft
    finder: SearchTable

    def __init__(self, session: Session, noun: str) -> None:
        super().__init__()
        self._session, self._noun = session, noun

    def _browser(self, new: Callable[[], None], filters: Part, tool: QWidget) -> QWidget:
        self.new = button("New", new, icon_name="plus", tip=f"A {self._noun} of your own")
        self.tally = ElidedLabel(role="muted")
        top = row((self.finder.search, 1), self.new, spacing=6)
        bottom = row((self.tally, 1), tool, button("Import…", self._import), spacing=6)
        self.above = row(STRETCH)
        body = column(top, filters, (self.finder, 1), bottom, margin=12)
        return frame(column(self.above, (body, 1), spacing=0), "panel")

    def _title(self, duplicate: Callable[[], None], delete: Callable[[], None]) -> QLayout:
        """Its two buttons also become the finder's actions."""
        self.name = name_field(self.draft)
        self.origin = ElidedLabel(role="muted")
        tip = "Start another from this one"
        self.duplicate = button("Duplicate", duplicate, icon_name="copy", tip=tip)
        self.delete = button("Delete", delete, icon_name="trash-2")
        self.finder.addAction(action(self, "Duplicate", duplicate))
        self._delete_entry = add_delete_key(self.finder, "Delete", delete)
        title = row((self.name, 1), self.duplicate, self.delete, spacing=6)
        return column(title, self.origin, spacing=3)

    def _lay_out(
        self, name: str, browser: QWidget, form: QWidget, foot: Part, show_all: Callable[[], None]
    ) -> None:
        panel = frame(column((form, 1), foot, margin=12), "panel")
        way_out = button(f"Show all {self._noun}s", show_all)
        self._detail = form_or_empty(panel, f"No {self._noun} matches.", way_out)
        self.setLayout(row(Splitter(name, (browser, em(29), 1), (self._detail, em(54), 2))))
        self.setFocusProxy(self.finder.search)
        add_search_key(self, self.finder.search)

    def _import(self) -> None:
        from dorms_desktop.ui.tools.transfer.launch import choose_import

        choose_import(self._session, self.window())

    def _named(self, records: Sequence[Monster | Spell]) -> str:
        return records[0].name[:60] if len(records) == 1 else counted(len(records), self._noun)

    def _show_tally(self, total: int) -> None:
        shown = self.finder.model().rowCount()
        whole = counted(total, self._noun)
        self.tally.setText(f"{shown:,} of {total:,}" if shown < total else whole)

    def _show_origin(self, source: Source, more: str = "") -> None:
        self.origin.setText(_ORIGINS[source].format(self._noun) + more)

    def _show_delete(self, count: int, all_shipped: bool) -> None:
        """For the `count` that could be deleted."""
        restores = bool(count) and all_shipped
        text = "Restore" if restores else "Delete"
        for control in (self.delete, self._delete_entry):
            control.setText(f"{text} {count:,}" if count > 1 else text)
            control.setEnabled(bool(count))
        tip = "Go back to the shipped version." if restores else "Undo brings it back."
        self.delete.setToolTip(tooltip(tip if count else f"Shipped {self._noun}s stay."))
