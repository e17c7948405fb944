//! Joins a game and its engine's page into one HTML file.

use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use memchr::memmem;

use crate::template;

/// What a game's page has of its own.
pub struct Page<'a> {
    pub title: &'a str,
    pub namespace: &'a str,
    /// A PNG.
    pub icon: &'a [u8],
    pub licences: &'a str,
    pub wasm: &'a [u8],
    /// The name and the source of each module that wasm-bindgen has written.
    pub modules: &'a [(String, String)],
}

impl Page<'_> {
    /// The rest comes from the engine's own source, so the two always fit.
    pub fn assemble(&self, engine: &Path) -> Result<String> {
        let read = |name: &str| {
            let file = engine.join("src/host/web/page").join(name);
            fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))
        };
        template::fill(&read("index.html")?, |mark| match mark {
            "title" => Ok(escaped(self.title)),
            "namespace" => Ok(escaped(self.namespace).replace('"', "&quot;")),
            "icon" => Ok(BASE64_STANDARD.encode(self.icon)),
            "licences" => Ok(escaped(self.licences)),
            "wasm" => {
                // Base64 would hide the repeats from the zip, so they are taken out first.
                let (mut packed, iteration_count) = (Vec::new(), NonZero::<u64>::MIN);
                let effort = zopfli::Options { iteration_count, ..Default::default() };
                zopfli::compress(effort, zopfli::Format::Gzip, self.wasm, &mut packed)?;
                Ok(BASE64_STANDARD.encode(packed))
            }
            "bindings" => Ok(serde_json::to_string(self.modules)?.replace('<', "\\u003c")),
            "bindings.js" if self.modules.is_empty() => Ok(String::new()),
            "online.js" if memmem::find(self.wasm, b"nibbit-online").is_none() => Ok(String::new()),
            script if script.ends_with(".js") => read(script).map(|it| without_comments(&it)),
            file => read(file),
        })
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Leaves out the lines of a script that hold only a comment, which players need not download.
fn without_comments(script: &str) -> String {
    let mut in_block = false;
    let is_code = |line: &&str| {
        let line = line.trim();
        let is_whole = line.starts_with("/**") && line.find("*/") == Some(line.len() - 2);
        let was_in_block = in_block;
        in_block = (in_block || (line.starts_with("/**") && !line.contains("*/")))
            && !line.ends_with("*/");
        !(was_in_block || in_block || is_whole || line.starts_with("//"))
    };
    script.lines().filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::is_export;

    #[test]
    fn a_title_and_a_notice_stay_text_and_the_page_is_known_again() {
        let (title, licences) = ("</title><b>R&D {{wasm}}", "By us <us@example.org></pre>");
        let modules = &[("./a.js".into(), "'</script>'".into())];
        let page =
            Page { title, namespace: "\"><b>", icon: b"PNG", licences, wasm: b"\0asm", modules };
        let html = page.assemble(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
        assert!(html.contains("<title>&lt;/title>&lt;b>R&amp;D {{wasm}}</title>"));
        assert!(html.contains(r#"data-namespace="&quot;>&lt;b>""#));
        assert!(html.contains("By us &lt;us@example.org>&lt;/pre></pre>"));
        assert!(html.contains(r#"href="data:image/png;base64,UE5H""#));
        assert!(html.contains(r#">[["./a.js","'\u003c/script>'"]]</script>"#));
        assert!(html.contains("EXTENSIONS.push") && !html.contains("RTCPeerConnection"));
        assert!(is_export(html.as_bytes()));
    }

    #[test]
    fn only_lines_that_are_all_comment_go() {
        let code = "a(); // b\n/** @type {C} */ (d).e(); /** f */\n  * g\n";
        let script = format!("// One\n  /**\n   * Two\n   */\n{code}/** Three */\n");
        assert_eq!(without_comments(&script), code);
    }
}
