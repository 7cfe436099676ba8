# shellcheck shell=bash
# Sourced by the other scripts: functions that install what is missing, and one that runs the window's tests.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '%s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }

# Each set of packages: its names for apt, dnf and pacman, and a test for having it already.
declare -A apt_names=(
  [build]="build-essential pkg-config libgtk-4-dev libadwaita-1-dev libglib2.0-dev-bin librsvg2-common adwaita-icon-theme ca-certificates curl"
  [test]="xvfb dbus openbox xdotool x11-utils imagemagick at-spi2-core gir1.2-atspi-2.0 python3-gi python3-pytest python3-pytest-xdist fonts-cantarell poppler-utils weston gettext"
  [check]="shellcheck python3-venv time jq"
  [package]="meson gettext shared-mime-info desktop-file-utils appstream dpkg-dev lintian git"
)
declare -A dnf_names=(
  [build]="gcc gcc-c++ pkgconf-pkg-config gtk4-devel libadwaita-devel glib2-devel librsvg2 adwaita-icon-theme curl"
  [test]="xorg-x11-server-Xvfb dbus-daemon openbox xdotool xprop xwininfo ImageMagick at-spi2-core python3-gobject python3-pytest python3-pytest-xdist abattis-cantarell-fonts poppler-utils weston gettext"
  [check]="ShellCheck time jq"
)
declare -A pacman_names=(
  [build]="base-devel gtk4 libadwaita glib2 librsvg adwaita-icon-theme curl"
  [test]="xorg-server-xvfb dbus openbox xdotool xorg-xprop xorg-xwininfo imagemagick at-spi2-core python-gobject python-pytest python-pytest-xdist cantarell-fonts poppler weston gettext"
  [check]="shellcheck time jq"
)

has() { for tool in "$@"; do command -v "$tool" >/dev/null || return 1; done; }
has_build() { has cc pkg-config glib-compile-resources && pkg-config --exists 'gtk4 >= 4.8' 'libadwaita-1 >= 1.2'; }
has_test() { has Xvfb dbus-daemon openbox xdotool xprop xwininfo import pdftotext weston msgfmt && /usr/bin/python3 -c 'import gi, pytest, xdist' 2>/dev/null; }
has_check() { has shellcheck jq; }
has_package() { has meson msgfmt desktop-file-validate appstreamcli dpkg-shlibdeps lintian; }

install_with_apt() {
  local package missing=() as_root=()
  for package in "$@"; do
    grep -qx installed < <(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || fail "As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing with apt: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "Could not update the package lists; trying with the old ones."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_packages SET...
need_packages() {
  local set names
  for set in "$@"; do
    if has apt-get dpkg-query; then
      read -ra names <<<"${apt_names[$set]}"
      install_with_apt "${names[@]}"
      "has_$set" || fail "The packages are installed but will not do. Hearthside needs GTK 4.8 and libadwaita 1.2, as in Debian 12."
    elif ! "has_$set"; then
      say "Some system packages are missing. Install them, then run this again."
      say "  Fedora: sudo dnf install ${dnf_names[$set]}"
      fail "  Arch:   sudo pacman -S --needed ${pacman_names[$set]}"
    fi
  done
}

rust_is_at_least() {
  local found
  has cargo && found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) && [[ -n $found ]] &&
    printf '%s\n' "$1" "$found" | sort --check=quiet --version-sort
}

need_rust() {
  local wanted answer
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$project/Cargo.toml")
  rust_is_at_least "$wanted" && return
  PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  rust_is_at_least "$wanted" && return
  if RUSTUP_AUTO_INSTALL=0 RUSTUP_TOOLCHAIN=stable rust_is_at_least "$wanted"; then
    : # The default toolchain is old, but rustup has a new one.
  elif has rustup; then
    say "Hearthside needs Rust $wanted or newer. Getting the stable toolchain with rustup."
    rustup toolchain install stable >&2
  else
    say "Hearthside needs Rust $wanted or newer, which rustup (https://rustup.rs) can install for you alone."
    [[ -t 0 ]] || fail "Install it, or run this from a terminal to be asked."
    read -rp "Install rustup now? [y/N] " answer
    [[ $answer == [yY]* ]] || fail "Nothing was installed."
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path >&2
  fi
  export RUSTUP_TOOLCHAIN=stable
  rust_is_at_least "$wanted" || fail "Rust is still older than $wanted."
}

# Sets HEARTHSIDE_TOOLKIT to a folder with the newest GTK and libadwaita, unless it names one already.
need_newest_toolkit() {
  if [[ -z ${HEARTHSIDE_TOOLKIT:-} ]]; then
    HEARTHSIDE_TOOLKIT=$project/target/newest-toolkit
    # An installation that was cut short is begun again.
    if [[ ! -e $HEARTHSIDE_TOOLKIT/complete ]]; then
      has micromamba || fail "The newest GTK is installed with micromamba, which is missing." \
        "Install micromamba, or set HEARTHSIDE_TOOLKIT to a folder whose lib/ holds GTK and libadwaita."
      say "Installing the newest GTK and libadwaita from conda-forge into $HEARTHSIDE_TOOLKIT"
      rm -rf "$HEARTHSIDE_TOOLKIT"
      micromamba create --yes --quiet --prefix "$HEARTHSIDE_TOOLKIT" --override-channels --channel conda-forge \
        gtk4 libadwaita adwaita-icon-theme >&2
      "$HEARTHSIDE_TOOLKIT/bin/glib-compile-schemas" "$HEARTHSIDE_TOOLKIT/share/glib-2.0/schemas"
      touch "$HEARTHSIDE_TOOLKIT/complete"
    fi
  fi
  HEARTHSIDE_TOOLKIT=$(realpath "$HEARTHSIDE_TOOLKIT")
  export HEARTHSIDE_TOOLKIT
}

# test_window [PYTEST_ARGUMENT]...
# Runs the window's tests side by side, each worker on a display of its own.
test_window() {
  # A test spends much of its time waiting, so there is one more worker than there are cores.
  local workers=$(($(nproc) + 1))
  # The distribution's Python is the one that has the accessibility bindings.
  /usr/bin/python3 -m pytest --quiet --numprocesses "$workers" --maxprocesses 8 "$@"
}
