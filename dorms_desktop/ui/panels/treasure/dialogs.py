"""The stash, XP and the shop in a window of their own, for any page and any moment."""

from PySide6.QtWidgets import QWidget

from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.keys import add_undo_keys
from dorms_desktop.ui.widgets.parts import button, column, row, set_role
from dorms_desktop.ui.widgets.prompt import PromptPanel
from dorms_desktop.ui.widgets.tab_order import step_focus


class PanelDialog(Dialog):
    """It covers the main window's log, prompt and notices, so it has its own."""

    def __init__(
        self, session: Session, parent: QWidget, title: str, panel: QWidget, height: int = 35
    ) -> None:
        super().__init__(parent, title)
        self._session, self.panel = session, panel
        self.prompt, self.said = PromptPanel(session), ElidedLabel(role="muted")
        foot = row((self.said, 1), button("Close", self.reject, key="Esc"))
        self.setLayout(column((panel, 1), self.prompt, foot, margin=14))
        self.resize(em(58), em(height))
        add_undo_keys(self, session)
        session.changed.connect(self._changed)
        session.refused.connect(self._refused)
        session.prompt_changed.connect(self._follow_prompt)
        session.commit_drafts()
        self.open()
        self._follow_prompt()

    def focusNextPrevChild(self, next: bool) -> bool:
        return step_focus(self, next) or super().focusNextPrevChild(next)

    def _changed(self, change: Change) -> None:
        last = [] if change.undone else self._session.campaign.log(1)
        self.said.setText(last[0].entry.headline if last else "Undone.")
        set_role(self.said, "muted")

    def _refused(self, why: str) -> None:
        self.said.setText(why)
        set_role(self.said, "error")

    def _follow_prompt(self) -> None:
        self.prompt.setVisible(self._session.prompt is not None)
        if self._session.prompt is None:
            self.panel.setFocus()


def open_stash(session: Session, parent: QWidget) -> PanelDialog:
    from dorms_desktop.ui.panels.treasure.stash import StashPanel

    return PanelDialog(session, parent, "The party's stash", StashPanel(session))


def open_awards(session: Session, parent: QWidget) -> PanelDialog:
    from dorms_desktop.ui.panels.treasure.awards import AwardsPanel

    return PanelDialog(session, parent, "XP and levels", AwardsPanel(session), 28)


def open_shop(session: Session, parent: QWidget, who: str = "") -> PanelDialog:
    from dorms_desktop.ui.panels.treasure.shop import ShopPanel

    return PanelDialog(session, parent, "Shop", ShopPanel(session, who))
