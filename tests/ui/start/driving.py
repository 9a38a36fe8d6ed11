"""Finds and works the launcher's windows as a GM would."""

from PySide6.QtWidgets import QMenu, QPushButton


def dialogs(launcher, kind):
    return [dialog for dialog in launcher.front.findChildren(kind) if dialog.isVisible()]


def dialog(launcher, kind):
    (only,) = dialogs(launcher, kind)
    return only


def press(widget, text):
    (only,) = [button for button in widget.findChildren(QPushButton) if button.text() == text]
    only.click()


def file_entry(launcher, text):
    menu = launcher.window.menuBar().findChildren(QMenu)
    entries = [entry for each in menu for entry in each.actions()]
    return next(entry for entry in entries if entry.text().replace("&", "") == text)


def campaign_of(launcher):
    return launcher.window.session.campaign
