//! Joins a game and its engine's page into one HTML file, and zips that.

use std::fs;
use std::io::{Cursor, Write};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::template;

/// The page has this in its head, and the zip as its comment.
const MARK: &str = r#"<meta name="generator" content="nibbit">"#;

/// Whether a file is a page or a zip that this tool made.
pub fn is_export(file: &[u8]) -> bool {
    file.windows(MARK.len()).any(|part| part == MARK.as_bytes())
}

/// The page comes from the engine's own source, so the two always fit.
pub fn assemble(engine: &Path, title: &str, namespace: &str, wasm: &[u8]) -> Result<String> {
    let read = |name: &str| {
        let file = engine.join("src/host/web/page").join(name);
        fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))
    };
    template::fill(&read("index.html")?, |mark| match mark {
        "title" => Ok(escaped(title)),
        "namespace" => Ok(escaped(namespace)),
        "wasm" => {
            // Base64 would hide the repeats from the zip, so they are taken out first.
            let (mut packed, iteration_count) = (Vec::new(), NonZero::<u64>::MIN);
            let effort = zopfli::Options { iteration_count, ..Default::default() };
            zopfli::compress(effort, zopfli::Format::Gzip, wasm, &mut packed)?;
            Ok(BASE64_STANDARD.encode(packed))
        }
        file => read(file),
    })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

pub fn zip(html: &str) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(MARK)?;
    zip.start_file("index.html", SimpleFileOptions::default().compression_level(Some(9)))?;
    zip.write_all(html.as_bytes())?;
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(title: &str) -> String {
        assemble(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), title, "\"><b>", b"\0asm")
            .unwrap()
    }

    #[test]
    fn a_title_stays_text() {
        let html = page("</title><b>R&D {{wasm}}");
        assert!(html.contains("<title>&lt;/title>&lt;b>R&amp;D {{wasm}}</title>"));
        assert!(html.contains(r#"data-namespace="&quot;>&lt;b>""#));
    }

    #[test]
    fn the_zip_holds_the_page_alone_and_both_are_known_again() {
        let (html, zip) = (page("Hop"), zip(&page("Hop")).unwrap());
        let mut archive = zip::ZipArchive::new(Cursor::new(&zip)).unwrap();
        assert_eq!(archive.len(), 1);
        assert_eq!(std::io::read_to_string(archive.by_name("index.html").unwrap()).unwrap(), html);
        assert!(is_export(html.as_bytes()) && is_export(&zip) && !is_export(b"<p>My blog</p>"));
    }
}
