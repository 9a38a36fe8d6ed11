"""The tabs for notes, injuries and standing answers."""

from PySide6.QtWidgets import QGridLayout

from dorms_desktop.rules.engine.standing_answers import ANSWERS, TITLES
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.creature import Topic
from dorms_desktop.ui.forms.fields import NotesField, PickField
from dorms_desktop.ui.pages.characters.list_editor import ListEditor
from dorms_desktop.ui.pages.characters.panel import CharacterDraft, TabbedPanel
from dorms_desktop.ui.widgets.captions import captioned
from dorms_desktop.ui.widgets.parts import STRETCH, column


class NotesPanel(TabbedPanel):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft, "Notes and standing answers")
        self.notes = NotesField(draft, ("notes",), "Notes", "Printed on the sheet.")
        hint = "Never printed, and never shown to the players."
        self.gm_notes = NotesField(draft, ("gm_notes",), "GM-only notes", hint)
        self.injuries = ListEditor(draft, "injuries", "an injury", "No lasting injuries.")
        self.answers = {
            topic: PickField(
                draft,
                ("standing_answers", topic),
                f"Standing answer: {TITLES[topic]}",
                [("Ask each time", None), *((each.label, each.value) for each in ANSWERS[topic])],
                letters=6,
            )
            for topic in Topic
        }
        grid = QGridLayout()
        grid.setSpacing(8)
        for place, (topic, picker) in enumerate(self.answers.items()):
            picker.setToolTip("A standing answer is given in a fight without asking")
            grid.addLayout(captioned(TITLES[topic], picker), *divmod(place, 2))
        for part in (self.notes, self.gm_notes, self.injuries):
            self.add_tab(column(part))
        self.add_tab(column(grid, STRETCH, spacing=0))

    def refresh(self, character: Character) -> None:
        self.name_tabs(
            ("Notes", 0),
            ("GM only", bool(character.gm_notes)),
            ("Injuries", len(character.injuries)),
            ("Answers", len(character.standing_answers)),
        )
