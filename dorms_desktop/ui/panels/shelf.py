"""A list of the library's records, with its search and its New button."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from dorms_desktop.ui.panels.monsters.listing import folded
from dorms_desktop.ui.panels.searching import add_search_key, search_field
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.parts import button, column, label, row
from dorms_desktop.ui.widgets.summaries import SummaryList
from dorms_desktop.ui.widgets.two_lines import Summary


class Shelf(QFrame):
    def __init__(
        self, noun: str, new: Callable[[], object], delete: Callable[[], object], *below: QWidget
    ) -> None:
        super().__init__()
        self._rows: Sequence[tuple[Summary, str]] = ()
        self.setProperty("role", "panel")
        self.search = search_field(f"Search {noun}s", "Search")
        add_search_key(self, self.search)
        self.new = button("New", new, icon_name="plus", tip=f"Start a new {noun}")
        self.list = SummaryList(f"{noun.title()}s")
        self.delete_entry = add_delete_key(self.list, "Delete", delete)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._no_match = label(f"No {noun} matches.", "muted", wrap=True)
        top = row((self.search, 1), self.new, spacing=6)
        foot = row(*((each, 1) for each in below), spacing=6)
        self.setLayout(column(top, self._no_match, (self.list, 1), foot, margin=12))
        self.setFocusProxy(self.list)
        self.search.textChanged.connect(lambda: self._fill())

    def set_rows(self, rows: Sequence[tuple[Summary, str]]) -> None:
        """Each comes with the text that a search looks through."""
        self._rows = rows
        self._fill(keep=self.list.current_id())

    def show_record(self, record_id: str) -> None:
        if not self.list.select(record_id):
            self.search.clear()
            self.list.select(record_id)

    def _fill(self, keep: str = "") -> None:
        """`keep` is listed even if it does not match, so that an edit cannot make it vanish."""
        words = folded(self.search.text()).split()
        rows = []
        for summary, text in self._rows:
            whole = folded(f"{summary.title} {text}") if words else ""
            if summary.id == keep or all(word in whole for word in words):
                rows.append(summary)
        self.list.set_rows(rows)
        self._no_match.setVisible(bool(words) and not rows)
