"""The window on Wayland. Weston runs inside the X server, which is how keys reach it."""

import subprocess
import time

import pytest
from driver import App, run, wait


class OnWayland(App):
    def title(self):
        """Wayland tells nobody which window is in front, but a dialog is the newest."""
        return next((window.name for window in reversed(self.windows())), "")

    def expect_window(self, title):
        """Keys are lost until Weston has handed the keyboard over, which nothing reports."""
        super().expect_window(title)
        self.focus()
        time.sleep(1)

    def leave(self, key):
        """Newer toolkits unmap a dialog before they destroy it, and then Weston 10 gives the
        keyboard to nobody. Its window switcher gives it back."""
        self.press(key)
        self.expect(self.title, "Hearthside")
        self.press("super+Tab")
        self.expect_window("Hearthside")


@pytest.fixture
def wayland(app, home):
    options = ["--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=wayland-test"]
    size = ["--width=1200", "--height=850"]
    weston = subprocess.Popen(["weston", *options, *size], stderr=subprocess.DEVNULL)
    program = OnWayland(app.data)
    program.environment.update(GDK_BACKEND="wayland", WAYLAND_DISPLAY="wayland-test")
    del program.environment["DISPLAY"]
    try:
        wait(lambda: (home / "wayland-test").exists() and "Weston" in app.title(), "Weston")
        # Weston puts a window anywhere, and a pointer that rests on the menu bar changes the menu.
        run("xdotool", "mousemove", 0, 0)
        yield program
    finally:
        program.stop()
        weston.terminate()
        weston.wait()


def test_a_character_is_made_and_takes_a_turn_in_each_game(wayland):
    wayland.start().open("ctrl+n", "Create New Character")
    wayland.type("Mira")
    wayland.leave("Return")
    wayland.expect_rows("Mira")
    for page, first, title, ready, move, logged in [
        ("alt+2", "Classic", "New Classic Run", "Offer 1", "1", "You take"),
        ("alt+3", "Play", "New Game of PayDay", "Your roll", "space", "Mira rolls"),
    ]:
        wait(lambda page=page, first=first: wayland.press(page) or wayland.focus().name == first)
        wayland.open("space", title)
        wayland.type("Mira")
        wayland.leave("Return")
        wayland.expect_words(ready)
        wayland.press(move)
        wait(lambda logged=logged: logged in wayland.find("text", "Game log").text, logged)
    wayland.menu("v", "r")
    wayland.expect_rows("Mira")
    wayland.quit()
    assert wayland.stored() == ["Mira"]
