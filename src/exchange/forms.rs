//! The least PDF that holds some filled fields, for tests and the fuzzer.

use lopdf::{Document, Object, dictionary, text_string};

/// `fields` has a line for each, as `name=value` or `name@left,bottom=value`. The value of a ticked
/// box is `[x]`, and `\n` in a value is a line break. A line of `---` starts a page.
/// Like D&D Beyond's, it has no list of its fields.
pub fn pdf(fields: &str) -> Vec<u8> {
    let mut document = Document::with_version("1.5");
    let pages = document.new_object_id();
    let page = |fields| {
        let widgets = widgets(fields, &mut document);
        document
            .add_object(dictionary! { "Type" => "Page", "Parent" => pages, "Annots" => widgets })
            .into()
    };
    let kids: Vec<Object> = fields.split("\n---\n").map(page).collect();
    let tree = dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids };
    document.objects.insert(pages, tree.into());
    let root = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => pages });
    document.trailer.set("Root", root);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).expect("a PDF in memory");
    bytes
}

fn widgets(fields: &str, document: &mut Document) -> Vec<Object> {
    let widgets = fields.lines().filter_map(|line| line.split_once('=')).map(|(name, value)| {
        let (name, place) = name.split_once('@').unwrap_or((name, "0,0"));
        let (left, bottom) = place.split_once(',').unwrap_or_default();
        let [left, bottom] = [left, bottom].map(|number| i64::from(number.parse::<i16>().unwrap_or(0)));
        let (kind, value) = match value {
            "[x]" => ("Btn", Object::from("Yes")),
            _ => ("Tx", text_string(&value.replace("\\n", "\r"))),
        };
        let corners = [left, bottom, left + 10, bottom + 10].map(Object::from).to_vec();
        let widget = dictionary! { "Subtype" => "Widget", "FT" => kind, "T" => text_string(name), "V" => value, "Rect" => corners };
        document.add_object(widget).into()
    });
    widgets.collect()
}
