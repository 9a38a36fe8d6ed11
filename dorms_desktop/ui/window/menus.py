"""The menu bar, and the tool windows that it opens. Tools are imported when first used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from dorms_desktop import APP_NAME
from dorms_desktop.ui.base.look import THEMES, set_theme
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.preferences import preferences
from dorms_desktop.ui.pages.table.verbs import fill_menu
from dorms_desktop.ui.widgets.parts import action, literal
from dorms_desktop.ui.window.menu_entries import MenuEntry, menu_entries
from dorms_desktop.ui.window.pages import Pages

if TYPE_CHECKING:
    from dorms_desktop.ui.tools.dice.dialog import DiceDialog
    from dorms_desktop.ui.tools.help.reference import RulesReference
    from dorms_desktop.ui.tools.invite.dialog import InviteDialog
    from dorms_desktop.ui.tools.player.window import PlayerWindow

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, pages: Pages, fill_file_menu: Callable[[QMenu], None] | None
    ) -> None:
        super().__init__(window)
        self._window, self._pages = window, pages
        self._session = session = pages.session
        self.dice: DiceDialog | None = None
        self.players: PlayerWindow | None = None
        self.invite: InviteDialog | None = None
        self.reference: RulesReference | None = None
        bar = window.menuBar()
        titles = ("&File", "&Edit", "F&ight", "T&okens", "E&xplore", "&View", "&Players", "&Help")
        self.all = file, edit, self.fight, self.tokens, self.explore, view, players, help_menu = [
            bar.addMenu(title) for title in titles
        ]
        self._file_menu(file, fill_file_menu)
        self.undo = self._add(edit, "&Undo", session.undo, Key.Undo)
        self.redo = self._add(edit, "&Redo", session.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        self.undo.setObjectName("Undo")
        self.redo.setObjectName("Redo")
        edit.addSeparator()
        self._add(edit, "New &character", partial(self._add_one, "new_character"), "Ctrl+Shift+N")
        self._add(edit, "Roll u&p a character…", partial(self._add_one, "roll_up"), "Ctrl+Shift+R")
        self._add(edit, "Add a r&andom character", partial(self._add_one, "add_random"))
        edit.addSeparator()
        self._add(edit, "Cast a &spell or use an item…", self._cast, "Ctrl+Shift+C")
        self._add(edit, "&The stash…", partial(self._treasure, "open_stash"), "Ctrl+Shift+T")
        self._add(edit, "Give &XP and levels…", partial(self._treasure, "open_awards"), "Ctrl+L")
        self._add(edit, "Sh&op…", self._shop)
        edit.addSeparator()
        self._add(edit, "&Find anything…", self._show_palette, "Ctrl+K")
        for menu in (self.fight, self.tokens):
            menu.aboutToShow.connect(self.fill_table_menus)
        self.explore.aboutToShow.connect(self._fill_explore_menu)
        for menu in (self.fight, self.tokens, self.explore):
            menu.addAction("…").setEnabled(False)  # macOS hides a menu that is empty.
        self._view_menu(view)
        self._add(players, "&Player window", self.show_players, "F9")
        self._add(players, "&Invite phones…", self.show_invite, "F8")
        self._add(players, "&Blank the players' screens", self._blank_players, "F10")
        self._add(help_menu, "&Rules", self.show_rule, "F1")
        self._add(help_menu, "&Keyboard shortcuts", self._show_shortcuts, "Ctrl+/")
        self._add(help_menu, f"&About {APP_NAME}", self._show_about)
        session.show_rule.connect(self.show_rule)

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], *keys: str | Key) -> QAction:
        entry = action(self._window, text, run, *keys)
        menu.addAction(entry)
        return entry

    def _file_menu(self, menu: QMenu, fill: Callable[[QMenu], None] | None) -> None:
        if fill:
            fill(menu)
            menu.addSeparator()
        self._add(menu, "&Import…", partial(self._transfer, "choose_import"), "Ctrl+I")
        self._add(menu, "Paste stat &blocks…", partial(self._transfer, "paste"), "Ctrl+Shift+V")
        self._add(menu, "Import random &tables…", self._import_tables)
        self._add(menu, "&Export…", partial(self._transfer, "export"))
        menu.addSeparator()
        self._add(menu, "&Print sheets and handouts…", self.show_print, Key.Print)
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _view_menu(self, menu: QMenu) -> None:
        for number, page in enumerate(Page, 1):
            self._add(menu, page.value, partial(self._pages.show_page, page), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, "&Dice…", self.show_dice, "Ctrl+D")
        menu.addSeparator()
        flashes = self._add(menu, "Show &hits and moves on tokens", self._session.toggle_flashes)
        flashes.setCheckable(True)
        flashes.setChecked(self._session.flashes)
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        current = preferences().value("theme", THEMES[0])
        for theme in THEMES:
            entry = self._add(themes, theme.title(), partial(self._choose_theme, theme))
            entry.setCheckable(True)
            entry.setChecked(theme == current)
            group.addAction(entry)

    def fill_table_menus(self) -> None:
        """They are worded for the moment, so they are built when they open."""
        table = self._pages.table
        show_table = partial(self._pages.show_page, Page.TABLE)
        fill_menu(self.fight, table.fight_entries(), show_table)
        fill_menu(self.tokens, table.token_entries(), show_table)

    def _fill_explore_menu(self) -> None:
        show_table = partial(self._pages.show_page, Page.TABLE)
        fill_menu(self.explore, self._pages.table.exploring_entries(), show_table)

    def entries(self) -> list[MenuEntry]:
        self.fill_table_menus()
        self._fill_explore_menu()
        return list(menu_entries(self.all))

    def refresh_history(self) -> tuple[str, str]:
        """Returns the wording of undo and of redo."""
        campaign = self._session.campaign
        undo, redo = campaign.undo_label, campaign.redo_label
        if self._session.prompt is not None:
            undo, redo = "the unfinished action", None
        texts = f"Undo {undo or ''}".strip()[:200], f"Redo {redo or ''}".strip()[:200]
        for entry, text, step in zip((self.undo, self.redo), texts, (undo, redo), strict=True):
            entry.setText(f"&{literal(text)}")
            entry.setEnabled(step is not None)
        return texts

    def close_tools(self) -> None:
        if self.invite is not None:
            self.invite.host.stop()
        for tool in (self.dice, self.players, self.invite, self.reference):
            if tool is not None:
                tool.close()

    def _choose_theme(self, theme: str) -> None:
        preferences().setValue("theme", theme)
        if isinstance(app := QApplication.instance(), QApplication):
            set_theme(app, theme)

    def _add_one(self, how: str) -> None:
        self._pages.show_page(Page.CHARACTERS)
        getattr(self._pages.page(Page.CHARACTERS), how)()

    def _treasure(self, what: str, *who: str) -> None:
        from dorms_desktop.ui.panels.treasure import dialogs

        getattr(dialogs, what)(self._session, self._window, *who)

    def _shop(self) -> None:
        on_sheet = self._pages.current is Page.CHARACTERS
        shown = self._pages.page(Page.CHARACTERS).current_id() if on_sheet else None
        self._treasure("open_shop", shown or "")

    def _import_tables(self) -> None:
        self._pages.show_page(Page.JOURNAL)
        self._pages.page(Page.JOURNAL).import_tables()

    def _cast(self) -> None:
        from dorms_desktop.ui.panels.casting.dialog import open_casting

        on_sheet = self._pages.current is Page.CHARACTERS
        shown = self._pages.page(Page.CHARACTERS).current_id() if on_sheet else None
        open_casting(self._session, self._window, shown)

    def _transfer(self, what: str) -> None:
        from dorms_desktop.ui.tools.transfer import launch

        getattr(launch, what)(self._session, self._window)

    def import_files(self, paths: Sequence[Path]) -> None:
        from dorms_desktop.ui.tools.transfer import launch

        # The program that the files were dragged from waits until the drop returns.
        QTimer.singleShot(0, self, lambda: launch.import_files(self._session, self._window, paths))

    def show_dice(self) -> None:
        from dorms_desktop.ui.tools.dice.dialog import DiceDialog

        self.dice = self.dice or DiceDialog(self._session, self._window)
        self.dice.show()
        self.dice.activateWindow()

    def show_players(self) -> None:
        from dorms_desktop.ui.tools.player.window import PlayerWindow

        self.players = self.players or PlayerWindow(self._session)
        self.players.present()

    def invitations(self) -> InviteDialog:
        from dorms_desktop.ui.tools.invite.dialog import InviteDialog

        self.invite = self.invite or InviteDialog(self._session, self._window)
        return self.invite

    def show_invite(self) -> None:
        self.invitations().present()

    def _blank_players(self) -> None:
        players = self._session.players
        if players.summary or (self.players is not None and self.players.isVisible()):
            self._session.notice.emit(players.toggle_blank())

    def show_print(self) -> None:
        from dorms_desktop.ui.tools.print_preview.dialog import open_preview

        self._session.commit_drafts()
        page = self._pages.current
        has_one = page in (Page.CHARACTERS, Page.JOURNAL)
        shown = self._pages.page(page).current_id() if has_one else None
        open_preview(self._session, self._window, shown)

    def show_rule(self, heading: str = "") -> None:
        from dorms_desktop.ui.tools.help.reference import RulesReference

        self.reference = self.reference or RulesReference(self._window)
        self.reference.show_heading(heading)

    def _show_palette(self) -> None:
        from dorms_desktop.ui.window.palette import Palette

        Palette(self._pages, self.entries()).open()

    def _show_shortcuts(self) -> None:
        from dorms_desktop.ui.window.shortcuts import ShortcutsPage

        ShortcutsPage(self._window, self.entries()).open()

    def _show_about(self) -> None:
        from dorms_desktop.ui.tools.about import show_about

        show_about(self._window)
