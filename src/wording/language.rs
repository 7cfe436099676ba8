//! Choosing among the translations that are compiled in.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::{env, fs};

use tr::{PoTranslator, Translator};

/// Each language in `po/`, and the text of its file.
const TRANSLATIONS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/translations.rs"));

/// Names a `.po` file to use in their place, so that it can be tried with no rebuilding.
const ON_TRIAL: &str = "HEARTHSIDE_TRANSLATION";

static IN_USE: OnceLock<PoTranslator> = OnceLock::new();

/// Has every `tr!` speak the first of the user's languages that there is a translation for.
pub fn use_system_language() {
    let translator = match env::var_os(ON_TRIAL).filter(|path| !path.is_empty()) {
        Some(path) => fs::read_to_string(path).ok().and_then(|text| read(&text)).or_else(|| {
            eprintln!("hearthside: {ON_TRIAL} does not name a .po file that can be read.");
            None
        }),
        // As with gettext, this is how a script asks for English, whatever `LANGUAGE` says.
        None if env::var("LC_ALL").is_ok_and(|locale| locale == "C" || locale == "POSIX") => None,
        None => translator_for(sys_locale::get_locales(), TRANSLATIONS),
    };
    if let Some(translator) = translator {
        tr::set_translator!(Shared(IN_USE.get_or_init(|| translator)));
    }
}

pub fn is_english() -> bool {
    IN_USE.get().is_none()
}

/// Like `tr!`, for words that are not written in a `tr!`. `scripts/messages.py` must gather them.
pub fn translate<'a>(context: &'a str, words: &'a str) -> Cow<'a, str> {
    IN_USE.get().map_or(words.into(), |translator| translator.translate(words, Some(context)))
}

/// The title of a sheet's tab or section. Those of the built-in rulesets are translated.
pub fn sheet_heading(title: &str) -> Cow<'_, str> {
    translate("sheet heading", title)
}

struct Shared(&'static PoTranslator);

impl Translator for Shared {
    fn translate<'a>(&'a self, words: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        self.0.translate(words, context)
    }

    fn ntranslate<'a>(
        &'a self,
        count: u64,
        one: &'a str,
        several: &'a str,
        context: Option<&'a str>,
    ) -> Cow<'a, str> {
        self.0.ntranslate(count, one, several, context)
    }
}

/// `None` means English. The `wanted` languages are tags such as `pt-BR`, the best first.
fn translator_for(
    wanted: impl IntoIterator<Item = String>,
    translations: &[(&str, &str)],
) -> Option<PoTranslator> {
    let with_and_without_region =
        |tag: String| [tag.replace('-', "_"), tag.split('-').next().unwrap_or_default().to_owned()];
    let (_, text) = wanted
        .into_iter()
        .flat_map(with_and_without_region)
        .take_while(|language| !["en", "C", "POSIX"].contains(&language.as_str()))
        .find_map(|language| translations.iter().find(|(own, _)| *own == language))?;
    read(text)
}

fn read(text: &str) -> Option<PoTranslator> {
    // `tr` would use every entry as it stands, even an empty one.
    let entries = text.split("\n\n").enumerate();
    let finished = entries.filter(|(at, entry)| *at == 0 || is_finished(entry));
    let text = finished.map(|(_, entry)| entry).collect::<Vec<_>>().join("\n\n");
    // `tr` misses the plural rule when a space comes before it, as gettext's tools write it.
    let text = text.replacen("; plural=", ";plural=", 1);
    // `from_vec_u8` ignores its argument. The parser behind `from_path` takes a path or the text.
    PoTranslator::from_path(text.as_ref()).ok()
}

/// Whether an entry has all its translations, and is neither a guess by `msgmerge` nor obsolete.
fn is_finished(entry: &str) -> bool {
    let is_unsure = |line: &str| line.starts_with("#, fuzzy") || line.starts_with("#~");
    let is_empty = |form: &str| form.trim_end().ends_with(r#" """#);
    !entry.lines().any(is_unsure) && !entry.split("\nmsgstr").skip(1).any(is_empty)
}

#[cfg(test)]
mod tests {
    use super::*;

    const POLISH: &str = r#"
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "{n} punkt"
msgstr[1] "{n} punkty"
msgstr[2] "{n} punktów"

msgid "Empty"
msgstr ""

#, fuzzy, python-brace-format
msgid "Guessed"
msgstr "Zgadnięte"

msgid "Long"
msgstr ""
"Długie"
"#;

    fn choose(wanted: [&str; 2]) -> Option<PoTranslator> {
        translator_for(wanted.map(String::from), &[("pl", POLISH)])
    }

    #[test]
    fn the_first_language_that_there_is_wins_and_brings_its_plural_rule() {
        assert!(choose(["en-GB", "pl-PL"]).is_none());
        assert!(choose(["C", "pl-PL"]).is_none());
        let polish = choose(["fi-FI", "pl-PL"]).unwrap();
        let forms = [1, 22, 12].map(|n| polish.ntranslate(n, "{n} point", "{n} points", None));
        assert_eq!(forms, ["{n} punkt", "{n} punkty", "{n} punktów"]);
    }

    #[test]
    fn an_unfinished_entry_stays_in_english() {
        let polish = choose(["pl", "en"]).unwrap();
        let shown = ["Empty", "Guessed", "Long"].map(|message| polish.translate(message, None));
        assert_eq!(shown, ["Empty", "Guessed", "Długie"]);
    }

    #[test]
    fn every_translation_can_be_read() {
        for (language, _) in TRANSLATIONS {
            assert!(translator_for([language.to_string()], TRANSLATIONS).is_some(), "{language}");
        }
    }
}
