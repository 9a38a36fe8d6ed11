"""The dialogs for the powers of an item, of a weapon, and of the character."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from dorms_desktop.campaign.items import working_item
from dorms_desktop.rules.figures.power_words import power_sentence
from dorms_desktop.rules.model.character import Character, Item, ItemKind
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.power_parts import When
from dorms_desktop.rules.model.record import COUNT_BOUNDS, LEVEL_BOUNDS
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.fields import AmountField, CheckField, PickField
from dorms_desktop.ui.pages.characters.panel import CharacterDraft
from dorms_desktop.ui.panels.powers.power_list import Places, PowerList
from dorms_desktop.ui.widgets.captions import captioned
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.keys import add_undo_keys
from dorms_desktop.ui.widgets.number_field import when_read
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Part,
    button,
    column,
    label,
    row,
    scrolling,
    wrappable,
)
from dorms_desktop.ui.widgets.tab_order import tab_from_first, tab_stops


def uses_left(item: Item) -> str:
    """For a narrow cell. A star marks any other item that has a power."""
    return "✦" * bool(item.powers) if item.charges is None else f"✦ {item.charges} left"


def item_words(item: Item) -> str:
    name = item.name if item.charges is None else f"{item.name}, {counted(item.charges, 'charge')}"
    return "\n".join((name, *(power_sentence(power, item.level) for power in item.powers)))


class PowersDialog(Dialog):
    """Changes are stored as they are made. It closes if an undo takes away what it is about."""

    def __init__(
        self,
        draft: CharacterDraft,
        parent: QWidget,
        about: Callable[[Character], str],
        powers: PowerList,
        *above: Part,
    ) -> None:
        super().__init__(parent, "Powers")
        self._draft, self._about, self.powers = draft, about, powers
        self._subject = about(draft.character)
        done = default_button("Done", when_read(self, self.accept))
        title = label(wrappable(self._subject, 60), "title")
        body = scrolling(column(powers, STRETCH))
        self.setLayout(column(title, *above, (body, 1), row(STRETCH, done), spacing=10, margin=12))
        add_undo_keys(self, draft.session)
        draft.shown.connect(self._follow)
        powers.grew.connect(self._order_tabs)
        self.finished.connect(draft.finish_field)
        self._order_tabs()
        self.resize(em(40), em(20))
        self.open()

    def _order_tabs(self) -> None:
        tab_from_first(tab_stops(self.layout()))

    def _follow(self) -> None:
        try:
            is_gone = self._about(self._draft.character) != self._subject
        except LookupError:
            is_gone = True
        if is_gone:
            self.reject()


def edit_own(draft: CharacterDraft, parent: QWidget) -> PowersDialog:
    def places(character: Character) -> Places:
        weapons = enumerate(character.weapons)
        carriers = tuple((each.kind, ("weapons", at, "powers")) for at, each in weapons)
        return Places(own=("powers",), carriers=carriers, level=max(1, character.level))

    draft.session.commit_drafts()
    hint = "None yet. A gift, a curse or a class's knack can be a power."
    powers = PowerList(draft, places, "Own powers, and those of weapons", hint)
    return PowersDialog(draft, parent, lambda character: character.name, powers)


def edit_weapon(draft: CharacterDraft, parent: QWidget, index: int) -> PowersDialog:
    def kind(character: Character) -> str:
        return character.weapons[index].kind

    def places(character: Character) -> Places:
        return Places(carriers=((kind(character), ("weapons", index, "powers")),))

    draft.session.commit_drafts()
    text = "Silver: it harms what only silver can"
    silver = CheckField(draft, ("weapons", index, "silver"), text, "weapon")
    powers = PowerList(draft, places, "On a hit", "Nothing but its damage. Add poison, flames…")
    return PowersDialog(draft, parent, kind, powers, silver)


def edit_item(draft: CharacterDraft, parent: QWidget, index: int) -> PowersDialog:
    at = ("gear", index)

    def places(character: Character) -> Places:
        item = character.gear[index]
        return Places(
            own=(*at, "powers"),
            whens=(When.ACTION, When.HIT),
            counts_uses=False,
            name=item.name,
            level=item.level,
        )

    draft.session.commit_drafts()
    kind = PickField(draft, (*at, "kind"), "Kind", [(x.capitalize(), x) for x in ItemKind])
    charges = AmountField(
        draft, (*at, "charges"), "Charges", COUNT_BOUNDS, width=10, empty="a use takes one item"
    )
    levels = (1, LEVEL_BOUNDS[1])
    level = AmountField(draft, (*at, "level"), "Level", levels, width=7, empty="the user's")
    figures = row(
        captioned("Kind", kind), captioned("Charges", charges), captioned("Level", level), STRETCH
    )
    item: Item = draft.read(at)
    hint = "No powers. One that goes off on a hit makes it a thing to throw."
    hint = f"It heals {item.heals}, and has no other power." if item.heals else hint
    powers = PowerList(draft, places, "Ways to use it", hint)
    if not item.powers and (working := working_item(draft.session.campaign, item)).powers:
        # Written on the sheet as a bare name, such as by an import.
        offer = button(f"Make it work as {working.name}", role="primary")
        offer.clicked.connect(lambda: draft.set(at, replace(working, name=item.name), "gear"))
        offer.clicked.connect(offer.hide)
        powers.heading.insertWidget(2, offer)
    return PowersDialog(draft, parent, lambda each: each.gear[index].name, powers, figures)
