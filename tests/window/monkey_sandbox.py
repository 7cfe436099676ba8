"""The program as the monkey has it: shut in one folder, stocked, and watched for faults."""

import json
import os
import shutil
import signal
import subprocess

from driver import BINARY, PATIENCE, PROJECT, App, configure_toolkit
from gi.repository import Gio, GLib
from monkey_eyes import connect

APP_ID = "org.hearthside.Hearthside"
CASTER, ROGUE, WANDERER = "Akra", "Mira", "Fern"
LONG_STORY = "Raised on the docks. " * 120
FIXTURES = PROJECT / "tests/fixtures"
SPREADSHEET = "name,class,race,str,Player\nMira,Wizard,Elf,9,Ann\nBo,Rogue,<b>Orc,8,\nBad,,,101,\n"


class Fault(AssertionError):
    """The program exited, froze, complained, or left a roster unreadable."""


class CleanExit(Fault):
    """The program quit as it does when asked to."""


class Sandbox(App):
    def __init__(self, home, data):
        configure_toolkit(
            home,
            enable_animations="true",
            print_backends="file",
            print_preview_command="true",
            # Quitting is not what is tested, so there is no close button and no window menu.
            decoration_layout=":",
            titlebar_right_click="none",
            titlebar_double_click="none",
        )
        super().__init__(data)
        self.files = self.data / "files"
        (self.files / "saved").mkdir(parents=True)
        for name in ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_STATE_HOME"]:
            self.environment[name] = str(self.data)
        self.disarm_links()
        self.bus = connect(self.environment["DBUS_SESSION_BUS_ADDRESS"])
        self.patience = PATIENCE
        self.last_read = None

    def disarm_links(self):
        """Has every link and folder opened by a program that does nothing."""
        schemes = [f"x-scheme-handler/{scheme}" for scheme in ["http", "https", "mailto", "file"]]
        defaults = "".join(f"{kind}=nothing.desktop\n" for kind in [*schemes, "inode/directory"])
        folder = self.data / "applications"
        folder.mkdir()
        entry = "[Desktop Entry]\nType=Application\nName=Nothing\nExec=true %u\n"
        (folder / "nothing.desktop").write_text(entry)
        (folder / "mimeapps.list").write_text(f"[Default Applications]\n{defaults}")

    # What there is to play with

    def stock(self):
        """Two rosters, three rulesets, and files for the choosers."""
        self.add(ROGUE, "--tags", "party, harbour", "--description", LONG_STORY)
        self.add("Zoë", "--tags", "party", race="Gnome", profession="Hunter")
        self.add(CASTER, "--ruleset", "5e-2024", "--level", "5", race="Orc", profession="Cleric")
        self.command("sheet", CASTER, "add", "Mace", "--equip")
        self.command("sheet", CASTER, "add", "Bless")
        self.command("sheet", CASTER, "add", "Guiding Bolt")
        self.command("sheet", CASTER, "damage", "7")
        (wanderer,) = self.command("generate", "--ruleset", "cairn", "--seed", "1")
        self.command("edit", wanderer["id"], "--name", WANDERER)
        self.command("export", "--format", "json", "--output", self.files / "cast.json")
        self.command("generate", "--ruleset", "5e-2014", "--level", "9", "--seed", "2")
        self.command("generate", "--count", "4", "--seed", "3", "--roster", "Second")
        (self.files / "party.csv").write_text(SPREADSHEET)
        (self.files / "broken.json").write_text("{")
        shutil.copy(PROJECT / "docs/screenshots/sheet.png", self.files / "portrait.png")
        for name in ["v1/ruleset", "v2/board", "other-tools/beyond", "other-tools/foundry"]:
            shutil.copy(FIXTURES / f"{name}.json", self.files)
        return self

    def restock(self):
        """Brings back those of the cast whom the open roster has lost."""
        self.meddle("import", self.files / "cast.json", "--existing", "skip")

    def setting(self, key, default):
        path = self.folder / "settings.json"
        return (json.loads(path.read_text()).get(key) if path.exists() else None) or default

    def page(self):
        return self.setting("page", "roster").replace("-", "").replace("_", "").lower()

    def roster_file(self):
        """The open roster's file, if its name is one that needs no escaping."""
        path = self.folder / f"rosters/{self.setting('roster', 'Main')}.json"
        return path if os.path.isfile(path) else None

    # Other writers

    def meddle(self, *arguments):
        """Runs a command on the open roster. It may refuse, but not crash."""
        done = self.try_command(*arguments, f"--roster={self.setting('roster', 'Main')}")
        return json.loads(done.stdout) if done.returncode == 0 else None

    def try_command(self, *arguments):
        command = [BINARY, *arguments, "--json"]
        options = {"env": self.environment, "cwd": self.data, "timeout": PATIENCE}
        try:
            done = subprocess.run(command, capture_output=True, text=True, **options)
        except subprocess.TimeoutExpired as error:
            raise Fault(f"the command {arguments} froze") from error
        if done.returncode not in (0, 1):
            raise Fault(f"the command {arguments} exited with {done.returncode}: {done.stderr}")
        return done

    def deliver(self, contents, path):
        """Puts a file in place whole, as a sync tool does."""
        (self.data / "arriving").write_bytes(contents)
        (self.data / "arriving").replace(path)

    # Faults

    def check_running(self):
        if (status := self.process.poll()) is not None:
            how = signal.Signals(-status).name if status < 0 else f"status {status}"
            raise (Fault if status else CleanExit)(f"the program exited with {how}")

    def actions(self):
        """Whether each is enabled. The main loop answers, which shows that it has not frozen."""
        self.check_running()
        window = f"/{APP_ID.replace('.', '/')}/window/1"
        question = (APP_ID, window, "org.gtk.Actions", "DescribeAll", None, None)
        try:
            reply = self.bus.call_sync(
                *question, Gio.DBusCallFlags.NO_AUTO_START, self.patience * 1000
            )
        except GLib.Error as error:
            if error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.TIMED_OUT):
                raise Fault(f"the window froze for {self.patience} s") from error
            try:
                self.process.wait(self.patience)
            except subprocess.TimeoutExpired:
                raise Fault(f"the window has left the bus: {error.message}") from error
            self.check_running()
        return {name: enabled for name, (enabled, *_) in reply[0].items()}

    def check_window(self):
        self.actions()
        if self.complaints():
            raise Fault("the program wrote to standard error")

    def check_rosters(self):
        changed = (self.folder / "rosters").stat().st_mtime_ns, self.roster_sizes()
        if changed == self.last_read:
            return
        self.last_read = changed
        listed = self.try_command("rosters")
        if listed.returncode != 0:
            raise Fault(f"the rosters are unreadable: {listed.stderr}")
        for roster in json.loads(listed.stdout):
            if roster.get("error"):
                raise Fault(f"the roster {roster['name']!r} is unreadable: {roster['error']}")

    def roster_sizes(self):
        """Writing to a file in place does not change its folder's time."""
        try:
            return [path.stat().st_size for path in (self.folder / "rosters").glob("*.json")]
        except FileNotFoundError:
            return None

    def stop(self):
        super().stop()
        if not self.bus.is_closed():
            self.bus.close_sync()
