project('hearthside', version: '0.1.0', license: 'MIT', meson_version: '>= 0.64')

dependency('gtk4', version: '>= 4.8')
dependency('libadwaita-1', version: '>= 1.2')

app_id = 'org.hearthside.Hearthside'
datadir = get_option('datadir')
profile = get_option('profile')
target_dir = get_option('cargo_target_dir')
if target_dir == ''
  target_dir = meson.current_build_dir() / 'cargo'
endif

# Cargo knows best whether anything has changed, so it is asked every time.
program = custom_target(
  'cargo-build',
  output: 'hearthside',
  command: [
    'sh', '-c', '"$1" build --locked --manifest-path "$2" --target-dir "$3" --profile "$4" && cp -p "$3/$5/hearthside" "$6"', 'sh',
    find_program('cargo'), files('Cargo.toml'), target_dir, profile, profile == 'dev' ? 'debug' : 'release', '@OUTPUT@',
  ],
  build_always_stale: true,
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

# The program prints its own man page and completions: the file, the arguments, and where it goes.
foreach printed : [
  ['hearthside.1', ['manual'], get_option('mandir') / 'man1'],
  ['hearthside.bash', ['completions', 'bash'], datadir / 'bash-completion/completions'],
  ['_hearthside', ['completions', 'zsh'], datadir / 'zsh/site-functions'],
  ['hearthside.fish', ['completions', 'fish'], datadir / 'fish/vendor_completions.d'],
]
  custom_target(printed[0], output: printed[0], command: [program, printed[1]], env: {'LANGUAGE': 'en'}, capture: true, install: true, install_dir: printed[2])
endforeach

# The launcher's files get every language in po/: each one's ending, its kind, and where it goes.
find_program('msgfmt')
translated = {}
foreach file : [['desktop', 'desktop', 'applications'], ['metainfo.xml', 'xml', 'metainfo'], ['mime.xml', 'xml', 'mime/packages']]
  translated += {file[0]: custom_target(
    file[0],
    input: 'data' / app_id + '.' + file[0],
    output: '@PLAINNAME@',
    command: [find_program('scripts/translate-file'), file[1], '@INPUT@', '@OUTPUT@'],
    build_always_stale: true,
    install: true,
    install_dir: datadir / file[2],
  )}
endforeach
install_subdir('data/schemas', install_dir: datadir / 'hearthside')
install_data('data/icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('data/icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
if find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found()
  import('gnome').post_install(gtk_update_icon_cache: true)
endif
if find_program('update-desktop-database', required: false).found()
  import('gnome').post_install(update_desktop_database: true)
endif
import('gnome').post_install(update_mime_database: true)

desktop_validator = find_program('desktop-file-validate', required: false)
if desktop_validator.found()
  test('desktop file', desktop_validator, args: translated['desktop'])
endif
metainfo_validator = find_program('appstreamcli', required: false)
if metainfo_validator.found()
  test('metainfo', metainfo_validator, args: ['validate', '--no-net', translated['metainfo.xml']])
endif
