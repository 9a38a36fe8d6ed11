"""Runs the real app, and prints where one token is on the screen whenever it is painted anew."""

import faulthandler
import sys

from dorms_desktop.app import main
from dorms_desktop.ui.board.view import Board

_paint, _token, _told = Board.paint_over, sys.argv[1], []


def paint_and_tell(board, painter):
    _paint(board, painter)
    zones, middle = board.placement.zones, board.placement.cell(_token).center()
    place = board.placement.place_at(middle)
    if [place] != _told[-1:]:
        _told.append(place)
        points = (board.mapToGlobal(point) for point in (middle, zones[3].center()))
        print(place, *(n for point in points for n in point.toTuple()), flush=True)


if __name__ == "__main__":
    faulthandler.dump_traceback_later(60, exit=True)
    Board.paint_over = paint_and_tell
    sys.exit(main(sys.argv[2:]))
