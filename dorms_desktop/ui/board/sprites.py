"""How each combatant's token looks just now."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap

from dorms_desktop.rules.figures.labels import unique_labels
from dorms_desktop.rules.figures.status import badge
from dorms_desktop.rules.model.creature import Condition
from dorms_desktop.ui.base.emblems import creature_emblem
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.board.pictures import TokenPictures
from dorms_desktop.ui.models.combatants import CombatantModel
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.widgets.faces.token_art import TokenFace


def _portrait(session: Session, portrait_id: str) -> QPixmap | None:
    from dorms_desktop.ui.base.portraits import portrait_pixmap

    return portrait_pixmap(session, portrait_id)


class Sprites:
    def __init__(self, session: Session, model: CombatantModel, selection: Selection) -> None:
        self._model, self._selection = model, selection
        self.pictures = TokenPictures(partial(_portrait, session))
        self._faces: dict[str, TokenFace] = {}
        self._labels = self._fresh_labels()

    def _fresh_labels(self) -> dict[str, str]:
        state = self._model.state
        labels = unique_labels(tuple(map(state.name, state.combatants)))
        return dict(zip(state.combatants, labels, strict=True))

    def face(self, who: str) -> TokenFace:
        row, selection = self._model.row(who), self._selection
        creature, token = row.creature, row.token
        mount = self._model.row(token.mount) if token.mount else None
        spawn = self._model.state.spawns.get(who)
        pair = (who, token.mount or who)
        word, left = badge(self._model.state, who, row.tags)
        return TokenFace(
            name=creature.name,
            side=token.side,
            label=self._labels[who],
            emblem=creature_emblem(creature),
            health=row.health,
            hit_points=str(creature.hp),
            badge=f"{word}, …" if row.tags[1:] else word,
            time_left=left,
            countdown=row.tags[0].detail if creature.bleeds_at is not None else "",
            portrait=creature.portrait or (spawn.monster.portrait if spawn else None),
            mount=mount.creature.name if mount else "",
            mount_health=mount.health if mount else None,
            fallen=creature.is_down,
            dead=creature.dead,
            hidden=Condition.HIDDEN in self._model.state.conditions(who),
            active=row.active,
            selected=any(one in selection.ids for one in pair),
            targeted=selection.target in pair and not selection.aiming,
        )

    def relabel(self) -> set[str]:
        """Returns the ids whose labels have changed."""
        old, self._labels = self._labels, self._fresh_labels()
        return {who for who, _ in old.items() ^ self._labels.items()}

    def review(self, ids: Iterable[str]) -> list[str]:
        """Drops the faces that no longer show the truth, and returns their ids."""
        faces, labels = self._faces, self._labels
        stale = [w for w in ids if w in faces and (w not in labels or faces[w] != self.face(w))]
        for who in stale:
            del faces[who]
        return stale

    def picture(self, who: str, size: QSize) -> QPixmap:
        if who not in self._faces:
            self._faces[who] = self.face(who)
        return self.pictures.picture(self._faces[who], size)
