//! Reads a package's `license`, and takes MIT wherever there is that choice, since it is the shortest.
//! It takes the GPL only where there is no other choice.

/// Licences by their names in lower case.
pub(super) struct Terms {
    needed: Vec<String>,
    declined: Vec<String>,
}

impl Terms {
    pub fn new(expression: &str) -> Self {
        let expression = expression.to_lowercase().replace('/', " or ");
        let (mut needed, mut declined) = (Vec::new(), Vec::new());
        for part in expression.split(" and ") {
            let choices = part.split(" or ").map(|it| it.trim_matches([' ', '(', ')']).to_owned());
            let rank = |choice: &String| (choice != "mit", choice.contains("gpl"));
            let best = choices.clone().map(|choice| rank(&choice)).min();
            for choice in choices {
                if Some(rank(&choice)) == best { &mut needed } else { &mut declined }.push(choice);
            }
        }
        Self { needed, declined }
    }

    /// Whether a licence with this in its name applies.
    pub fn needs(&self, name: &str) -> bool {
        self.needed.iter().any(|needed| needed.contains(name))
    }

    /// Whether a file, such as `license-apache`, is named for a choice that was not taken.
    pub fn is_declined(&self, file: &str) -> bool {
        let mut families = self.declined.iter().filter_map(|name| name.split('-').next());
        families.any(|family| file.contains(family) && !self.needs(family))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_simpler_licence_stands_in_for_is_declined() {
        let terms = Terms::new("(MIT OR Apache-2.0) AND Unicode-3.0");
        let files = ["license-mit", "license-apache", "license-unicode", "copyright"];
        assert_eq!(files.map(|file| terms.is_declined(file)), [false, true, false, false]);
        assert!(!Terms::new("Apache-2.0 OR Zlib").is_declined("license-apache"));
        assert!(!Terms::new("Apache-2.0 OR GPL-2.0-only").needs("gpl"));
        assert!(!Terms::new("MIT OR GPL-2.0").needs("gpl") && Terms::new("LGPL-3.0").needs("gpl"));
    }
}
