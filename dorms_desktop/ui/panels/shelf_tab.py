"""A tab on which the library's records of one kind are listed, added, copied and deleted."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from dorms_desktop.campaign.bestiary import unused_name
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.rules.edits.library import Shelve, Unshelve
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import LineField
from dorms_desktop.ui.panels.shelf import Shelf


def shelve_as_new(session: Session, record: Any, others: Iterable[Any]) -> str | None:
    """Under a name that none of the `others` has. Returns its new id, if it was stored."""
    name = unused_name(record.name, {each.name for each in others})
    record = replace(record, id=new_id(), name=name)
    return record.id if session.run(Shelve((record,), f"add {name[:60]}")) else None


class ShelfTab(QWidget):
    """A subclass makes these three parts, and keeps `_records` up to date."""

    shelf: Shelf
    draft: RecordDraft
    name: LineField

    def __init__(self, session: Session, records: Iterable[Any]) -> None:
        super().__init__()
        self._session = session
        self._records = {record.id: record for record in records}

    def _take_in(self, change: Change, kind: type) -> None:
        for write in change.writes:
            if isinstance(write.record, kind):
                self._records[write.id] = write.record
            elif write.kind is kind:
                self._records.pop(write.id, None)

    def _open_current(self) -> None:
        self.draft.open(self.shelf.list.current_id())

    def _duplicate(self) -> None:
        if original := self.draft.record:
            self._add(replace(original, name=f"{original.name} copy"))

    def _add(self, record: Any) -> None:
        if added := shelve_as_new(self._session, record, self._records.values()):
            self.shelf.show_record(added)
            self.name.setFocus()
            self.name.selectAll()

    def _unshelve(self, verb: str = "delete") -> None:
        if record := self.draft.record:
            name = record.name[:60]
            if self._session.run(Unshelve(type(record), (record.id,), f"{verb} {name}")):
                self._session.notice.emit(f"{verb.title()}d {name}. Undo takes this back.")
