"""Reads a window's widgets over AT-SPI, a whole level of the tree at a time.

The driver waits for each answer before it asks again, which takes seconds for a sheet while the
window is animating.
"""

from typing import NamedTuple

from driver import PATIENCE, Atspi
from gi.repository import Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
ROOT = "/org/a11y/atspi/accessible/root"
# A long list has thousands of widgets, and its first rows will do.
MOST_CHILDREN = 60


class Widget(NamedTuple):
    path: str
    role: str
    name: str

    def __repr__(self):
        return f"<{self.role} {self.name[:60]!r}>"


def connect(address):
    flags = Gio.DBusConnectionFlags
    as_client = flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, as_client)


class Eyes:
    def __init__(self, app):
        question = ("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None)
        self.bus = connect(app.bus.call_sync(*question, Gio.DBusCallFlags.NONE, -1)[0])
        self.program = app.windows()[0].accessible.app.bus_name

    def ask(self, paths, interface, method, arguments=None):
        """Each widget's answer, or `None` from one that has gone."""
        answers = {}

        def note(bus, result, path):
            try:
                answers[path] = bus.call_finish(result)[0]
            except GLib.Error:
                answers[path] = None

        for path in set(paths):
            question = (self.program, path, interface, method, arguments, None)
            self.bus.call(*question, Gio.DBusCallFlags.NONE, PATIENCE * 1000, None, note, path)
        while len(answers) < len(set(paths)):
            GLib.MainContext.default().iteration(True)
        return [answers[path] for path in paths]

    def children(self, paths):
        families = self.ask(paths, ACCESSIBLE, "GetChildren")
        return [[path for _, path in (family or [])[:MOST_CHILDREN]] for family in families]

    def names(self, paths):
        name = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
        return [
            one or "" for one in self.ask(paths, "org.freedesktop.DBus.Properties", "Get", name)
        ]

    def widgets(self, title, roles):
        """Those with one of `roles` in the window of that title, the outermost first."""
        (windows,) = self.children([ROOT])
        named = zip(windows, self.names(windows), strict=True)
        level, found = [path for path, name in named if name == title][-1:], {}
        while level:
            parents = []
            for path, number in zip(level, self.ask(level, ACCESSIBLE, "GetRole"), strict=True):
                role = Atspi.role_get_name(Atspi.Role(number or 0))
                if role in roles:
                    found[path] = role
                if role not in ("scroll bar", "page tab", "label", "image"):
                    parents.append(path)
            level = [child for family in self.children(parents) for child in family]
        names = self.names(list(found))
        return [Widget(path, found[path], name) for path, name in zip(found, names, strict=True)]

    def box(self, widget):
        """Its left, top, width and height in its window, unless it has gone or is not laid out."""
        in_window = GLib.Variant("(u)", (int(Atspi.CoordType.WINDOW),))
        (box,) = self.ask([widget.path], "org.a11y.atspi.Component", "GetExtents", in_window)
        return box if box and box[2] > 0 else None

    def middle(self, widget):
        box = self.box(widget)
        return box and (box[0] + box[2] // 2, box[1] + box[3] // 2)

    def covers(self, widget, place):
        left, top, width, height = self.box(widget) or (0, 0, -1, -1)
        return left <= place[0] <= left + width and top <= place[1] <= top + height

    def has_focus(self, widget):
        (states,) = self.ask([widget.path], ACCESSIBLE, "GetState")
        return bool(states and states[0] >> int(Atspi.StateType.FOCUSED) & 1)
