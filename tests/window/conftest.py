import pytest
from driver import App, configure_toolkit, desktop, run


@pytest.fixture(scope="session")
def home():
    # Newer toolkits keep a window within the screen, and a sheet needs this width for two columns.
    with desktop("1680x900") as folder:
        yield folder


@pytest.fixture
def app(home, tmp_path):
    """The program, not yet started, with no data. Any GTK warning fails the test."""
    configure_toolkit(home, enable_animations="false", cursor_blink="false", print_backends="file")
    # An earlier test may have left the pointer where it would pick a menu or a row.
    run("xdotool", "mousemove", 0, 0)
    program = App(tmp_path)
    yield program
    program.stop()
    assert program.complaints() == []


@pytest.fixture
def party(app):
    """The window, open on three characters with the first selected."""
    app.add("Ash", race="Human", profession="Wizard")
    app.add("Mira", "--set", "agility=72", "--tags", "harbour")
    app.add("Zoë", "--description", "Born in Łódź", race="Gnome", profession="Hunter")
    app.start().expect_focus("Ash, Human Wizard")
    return app
