"""One character's whole sheet, and the way through it by keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QWidget

from dorms_desktop.ui.base.portraits import dropped_picture, take_picture
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.pages.characters.abilities import AbilitiesPanel, HitPointsPanel
from dorms_desktop.ui.pages.characters.armor import ArmorPanel
from dorms_desktop.ui.pages.characters.belongings import BelongingsPanel
from dorms_desktop.ui.pages.characters.identity import IdentityPanel
from dorms_desktop.ui.pages.characters.notes import NotesPanel
from dorms_desktop.ui.pages.characters.panel import CharacterDraft
from dorms_desktop.ui.pages.characters.weapons import WeaponsPanel
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.parts import column, row, scrolling
from dorms_desktop.ui.widgets.tab_order import step_focus

_THREE_COLUMNS = 68


class Sheet(QWidget):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__()
        self._draft = draft
        self.identity = IdentityPanel(draft)
        self.abilities = AbilitiesPanel(draft)
        self.hit_points = HitPointsPanel(draft)
        self.armor = ArmorPanel(draft)
        self.weapons = WeaponsPanel(draft)
        self.belongings = BelongingsPanel(draft)
        self.notes = NotesPanel(draft)
        self.belongings.setMinimumHeight(em(18))
        self._lists = column((self.belongings, 2), (self.notes, 1))
        figures = row(
            (column((self.abilities, 1), self.hit_points), 2),
            (column(self.armor, (self.weapons, 1)), 5),
        )
        self._body = row((figures, 2), (self._lists, 1))
        self.area = scrolling(column(self.identity, (self._body, 1)))
        self.setLayout(column(self.area))
        self.setAcceptDrops(True)
        # What a new character needs, in the order that Enter visits it.
        self._steps: list[QWidget] = [
            self.identity.name,
            self.identity.player,
            self.identity.class_name,
            *self.abilities.scores.values(),
            self.hit_points.max_hp,
            self.armor.kind,
            self.armor.shield,
            self.weapons.adder,
        ]
        self._next_step: QWidget | None = None
        draft.session.prompt_changed.connect(self._carry_on)
        self.abilities.roll.clicked.connect(lambda: self._after_roll(self.hit_points.max_hp))
        self.hit_points.roll.clicked.connect(lambda: self._after_roll(self.armor.kind))

    def start_at_name(self) -> None:
        self._go_to(self.identity.name)
        self.identity.name.selectAll()

    def _go_to(self, control: QWidget) -> None:
        control.setFocus(Qt.FocusReason.TabFocusReason)
        self.area.ensureWidgetVisible(control)

    def _after_roll(self, next_step: QWidget) -> None:
        self._next_step = next_step
        self._carry_on()

    def _carry_on(self) -> None:
        # While real dice are being asked for, the keyboard belongs to the question.
        if self._next_step is not None and self._draft.session.prompt is None:
            if self.isVisible():
                self._go_to(self._next_step)
            self._next_step = None

    def focusNextPrevChild(self, next: bool) -> bool:
        return step_focus(self.window(), next) or super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if not is_enter(event):
            super().keyPressEvent(event)
        elif focused in self._steps[:-1]:
            self._go_to(self._steps[self._steps.index(focused) + 1])
        elif isinstance(focused, QAbstractButton):
            focused.click()

    def resizeEvent(self, event: QResizeEvent) -> None:
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        is_wide = self.width() >= em(_THREE_COLUMNS)
        self._body.setDirection(across if is_wide else down)
        self._lists.setDirection(down if is_wide else across)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_picture(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := take_picture(event):
            self.identity.set_portrait(path)
