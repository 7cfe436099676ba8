//! Compiles the style sheets, icons, art, sounds, packs and translations into the program.

#[path = "resources/sounds.rs"]
mod sounds;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// As `RESOURCES` in `src/ui/identity.rs`.
const ROOT: &str = "/org/hearthside/Hearthside";

/// GTK looks here unasked. Telling it of a folder of our own would have it list every icon on the
/// system a second time, at each launch.
const ICONS: &str = "/org/gtk/libgtk/icons/scalable/actions";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut files =
        String::from("<file>style.css</file><file>dark.css</file><file>high-contrast.css</file>");
    let mut icons = String::new();
    for (folder, prefix) in
        [("data/icons", ""), ("resources/icons", "hearthside-"), ("resources/art", "hearthside-")]
    {
        println!("cargo::rerun-if-changed={folder}");
        let names = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names = names.collect::<std::io::Result<Vec<String>>>()?;
        names.sort();
        for name in names {
            write!(icons, "<file alias='{prefix}{name}'>{folder}/{name}</file>")?;
        }
    }
    for (name, notes) in sounds::SOUNDS {
        let path = format!("{}/{name}.wav", env::var("OUT_DIR")?);
        sounds::write(path.as_ref(), notes)?;
        // Cargo watches each file in the list, and this one changes only with this script.
        fs::File::open(&path)?.set_modified(std::time::UNIX_EPOCH)?;
        write!(files, "<file alias='sounds/{name}.wav'>{name}.wav</file>")?;
    }
    let list = format!("{}/resources.xml", env::var("OUT_DIR")?);
    let xml = format!(
        "<gresources><gresource prefix='{ROOT}'>{files}</gresource>\
         <gresource prefix='{ICONS}'>{icons}</gresource></gresources>"
    );
    // Cargo watches the list too, so writing it afresh each time would make every build stale.
    if fs::read_to_string(&list).ok().as_ref() != Some(&xml) {
        fs::write(&list, xml)?;
        fs::File::open(&list)?.set_modified(std::time::UNIX_EPOCH)?;
    }
    glib_build_tools::compile_resources(
        &[".", "resources", &env::var("OUT_DIR")?],
        &list,
        "hearthside.gresource",
    );
    list_pack_files()?;
    list_translations()
}

/// Writes an array with the pack, the kind and the text of each `resources/packs/PACK/KIND/*.json`.
fn list_pack_files() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=resources/packs");
    let inside = |folder: &Path| -> std::io::Result<Vec<PathBuf>> {
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<std::io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    };
    let mut list = String::new();
    for pack in inside(&fs::canonicalize("resources/packs")?)? {
        for kind in inside(&pack)?.iter().filter(|path| path.is_dir()) {
            let [pack, name] = [&pack, kind].map(|path| path.file_name().unwrap_or_default());
            for file in inside(kind)? {
                write!(list, "({pack:?}, {name:?}, include_str!({file:?})),")?;
            }
        }
    }
    Ok(fs::write(format!("{}/pack_files.rs", env::var("OUT_DIR")?), format!("[{list}]"))?)
}

/// Writes an array with the language and the text of each `.po` file.
fn list_translations() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=po");
    let mut list = String::new();
    for entry in fs::read_dir(fs::canonicalize("po")?)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "po") {
            write!(list, "({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default())?;
        }
    }
    Ok(fs::write(format!("{}/translations.rs", env::var("OUT_DIR")?), format!("[{list}]"))?)
}
