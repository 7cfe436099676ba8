//! The least workbooks that hold some rows, for tests and the fuzzer.

use std::io::{Cursor, Write};

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    const IN_MEMORY: &str = "an archive in memory";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).expect(IN_MEMORY);
        archive.write_all(contents.as_bytes()).expect(IN_MEMORY);
    }
    archive.finish().expect(IN_MEMORY).into_inner()
}

pub fn xlsx(rows: &str) -> Vec<u8> {
    const LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    zipped(&[
        (
            "_rels/.rels",
            &format!(
                r#"<Relationships><Relationship Id="a" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml",
            &format!(
                r#"<workbook xmlns:r="{LINKS}"><sheets><sheet name="Party" sheetId="1" r:id="b"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &format!(
                r#"<Relationships><Relationship Id="b" Type="{LINKS}/worksheet" Target="worksheets/one.xml"/></Relationships>"#
            ),
        ),
        ("xl/worksheets/one.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

pub fn ods(rows: &str) -> Vec<u8> {
    zipped(&[(
        "content.xml",
        &format!(r#"<document><t:table t:name="Party">{rows}</t:table></document>"#),
    )])
}
