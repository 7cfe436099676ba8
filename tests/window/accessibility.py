"""Widgets as AT-SPI reports them."""

from contextlib import suppress

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402


def role_of(accessible):
    """GTK 4.8 has one role for all buttons, and newer accessibility libraries call it `button`."""
    role = accessible.get_role_name()
    return "push button" if role in ("button", "toggle button") else role


def children_of(accessible):
    found = map(accessible.get_child_at_index, range(accessible.get_child_count()))
    return [child for child in found if child is not None]


def descend(accessible):
    """A widget and all that is in it. Each question is a trip over the bus, so this asks few."""
    yield accessible
    if accessible.get_role_name() not in ("scroll bar", "page tab", "label"):
        for child in children_of(accessible):
            yield from descend(child)


def padding(start, length, parts):
    """The padding at each end of a widget, given each child's start and length along one axis."""
    parts = [(at - start, size) for at, size in parts if size > 0]
    used = min(at for at, _ in parts) + max(at + size for at, size in parts) if parts else length
    # More than the style sheet ever gives is room to spare.
    return (length - used) // 2 if 0 < length - used <= 44 else 0


class Node:
    """One accessible widget, as it was when it was read."""

    def __init__(self, accessible):
        self.accessible = accessible
        self.role = role_of(accessible)
        self.name = accessible.get_name()

    def __repr__(self):
        return f"<{self.role} {self.name!r}>"

    def has(self, state):
        return self.accessible.get_state_set().contains(getattr(Atspi.StateType, state.upper()))

    @property
    def text(self):
        return Atspi.Text.get_text(
            self.accessible, 0, Atspi.Text.get_character_count(self.accessible)
        )

    @property
    def box(self):
        return Atspi.Component.get_extents(self.accessible, Atspi.CoordType.WINDOW)

    @property
    def middle(self):
        """Where to point. GTK 4.22 leaves the padding of all that is around a widget out of its
        place, so that is worked out from the room that each parent's children leave."""
        box = self.box
        x, y = box.x + box.width // 2, box.y + box.height // 2
        if self.accessible.get_application().get_toolkit_version().startswith("4.8."):
            return x, y
        parent = Node(self.accessible.get_parent())
        while parent.role != "application":
            outer, inner = parent.box, [child.box for child in parent.children()]
            across = padding(outer.x, outer.width, [(one.x, one.width) for one in inner])
            down = padding(outer.y, outer.height, [(one.y, one.height) for one in inner])
            x, y = x + across, y + min(across, down)
            parent = Node(parent.accessible.get_parent())
        return x - outer.x, y - outer.y

    def children(self):
        return [Node(child) for child in children_of(self.accessible)]

    def walk(self):
        return map(Node, descend(self.accessible))


class FocusReports:
    """Listens for where the focus goes. Searching a sheet for it takes a thousand questions."""

    EVENT = "object:state-changed:focused"

    def __init__(self):
        self.last = None
        self.listener = Atspi.EventListener.new(self.note)
        self.listener.register(self.EVENT)

    def note(self, event):
        if event.detail1:
            self.last = event.source

    def stop(self):
        self.listener.deregister(self.EVENT)

    def last_in(self, window):
        """A list of the widget last reported, if it is in `window` and still has the focus."""
        while GLib.MainContext.default().iteration(False):
            pass
        with suppress(GLib.Error):
            around = self.last
            while around and around != window.accessible and role_of(around) != "application":
                around = around.get_parent()
            if around == window.accessible and (node := Node(self.last)).has("focused"):
                return [node]
        return []
