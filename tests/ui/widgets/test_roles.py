"""A widget whose role changes looks like one that was made with it."""

import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import button, label, set_role


def look(widget):
    widget.resize(widget.sizeHint())
    return widget.grab().toImage()


@pytest.mark.parametrize(
    ("make", "first", "second"),
    [
        (label, "muted", "error"),
        (label, "error", ""),
        (button, "", "primary"),
        (button, "primary", ""),
        (button, "primary", "choice"),
    ],
)
def test_a_new_role_leaves_nothing_of_the_old(qtbot, make, first, second):
    changed, fresh = make("Bandage", role=first), make("Bandage", role=second)
    qtbot.addWidget(changed)
    qtbot.addWidget(fresh)
    before = look(changed)
    set_role(changed, second)
    changed.setText("Bind")
    changed.setText("Bandage")
    assert before != look(changed) == look(fresh)


def test_a_label_has_a_tooltip_only_while_it_is_cut(qtbot):
    qtbot.addWidget(line := ElidedLabel("Brannoc <the Bold> of the Western Marches"))
    line.resize(40, 20)
    line.grab()
    assert "Brannoc &lt;the Bold&gt; of the Western Marches" in line.toolTip()
    look(line)
    assert line.toolTip() == ""


def test_a_number_field_tells_its_bounds_of_the_moment_unless_it_has_a_tip(qtbot):
    def tip():
        QApplication.sendEvent(field, QEnterEvent(*[QPointF()] * 3))
        QApplication.sendEvent(field, QEvent(QEvent.Type.Leave))
        return field.toolTip()

    qtbot.addWidget(field := NumberField("Arrows", (0, 20)))
    assert "Arrows" in tip() and "20" in tip()
    field.takes = (0, 35)
    assert "35" in tip()
    field.setToolTip("In the quiver")
    assert tip() == "In the quiver"
