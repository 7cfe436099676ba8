//! Holds that no file in `src` depends on itself, by way of others.
//!
//! A file depends on the file that defines a name which it uses, however many `pub use` lines lie
//! between them. A large type may have its methods in several files, so a file that adds methods to
//! a type does not count as depending on it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use syn::visit::{self, Visit};
use syn::{Item, ItemImpl, ItemMod, ItemUse, Type, UseTree, Visibility};

/// From the crate's root, as in `["roster", "merge"]`.
type Names = Vec<String>;

/// What one file says about others. Its tests are left out.
#[derive(Default)]
struct Module {
    /// The path behind each name that a `use` brings in.
    imports: BTreeMap<String, Names>,
    /// Every path that its own code uses.
    used: Vec<Names>,
    /// The types that it adds methods to.
    extended: Vec<String>,
    /// How many inline modules the visit is inside.
    depth: usize,
}

impl Module {
    fn import(&mut self, mut path: Names, tree: &UseTree, is_used_here: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_used_here);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|one| self.import(path.clone(), one, is_used_here));
            }
            UseTree::Glob(_) => return self.used.push(path),
            UseTree::Name(one) => (&one.ident, &one.ident),
            UseTree::Rename(one) => (&one.ident, &one.rename),
        };
        path.extend((name != "self").then(|| name.to_string()));
        let alias = if alias == "self" { path.last().cloned() } else { Some(alias.to_string()) };
        // A module's name alone is no use of it. The paths that begin with it are.
        if is_used_here && name.to_string().starts_with(char::is_uppercase) {
            self.used.push(path.clone());
        }
        self.imports.insert(alias.unwrap_or_default(), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        // In an inline module, `super` is this same file.
        if self.depth == 0 || !matches!(&item.tree, UseTree::Path(first) if first.ident == "super")
        {
            self.import(Names::new(), &item.tree, matches!(item.vis, Visibility::Inherited));
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            self.depth += 1;
            visit::visit_item_mod(self, item);
            self.depth -= 1;
        }
    }

    fn visit_item_impl(&mut self, item: &ItemImpl) {
        if let (Type::Path(named), None) = (&*item.self_ty, &item.trait_) {
            self.extended.extend(named.path.segments.last().map(|last| last.ident.to_string()));
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|step| step.ident.to_string());
        let is_own = |name: &String| self.depth > 0 && name == "super";
        self.used.push(names.skip_while(is_own).collect());
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    /// A macro's body is not parsed, so its paths are picked out of its text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let code = text.split('"').step_by(2).flat_map(|code| {
            code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
        });
        self.used.extend(code.map(|path| path.split("::").map(String::from).collect()));
    }
}

struct Crate(BTreeMap<Names, Module>);

impl Crate {
    /// Reads the module at `path` and all inside it. `source` gives the text of each.
    fn add(&mut self, path: Names, source: &impl Fn(&[String]) -> String) {
        let (file, mut module) =
            (syn::parse_file(&source(&path)).expect("Rust"), Module::default());
        module.visit_file(&file);
        for item in &file.items {
            if let Item::Mod(ItemMod { ident, content: None, .. }) = item
                && !ident.to_string().ends_with("tests")
            {
                self.add([&path[..], &[ident.to_string()]].concat(), source);
            }
        }
        self.0.insert(path, module);
    }

    /// The module that defines what `path` names in the module `from`, unless it names a module.
    fn definer<'a>(&'a self, from: &[String], path: &[String]) -> Option<&'a Names> {
        let ((here, module), (first, rest)) = (self.0.get_key_value(from)?, path.split_first()?);
        let inner = [from, std::slice::from_ref(first)].concat();
        match (first.as_str(), module.imports.get(first)) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(from.split_last()?.1, rest),
            ("self", _) => self.definer(from, rest),
            _ if self.0.contains_key(&inner) && !rest.is_empty() => self.definer(&inner, rest),
            // One that begins with its own name is another crate's.
            (_, Some(import)) if import[0] != *first || self.0.contains_key(&inner) => {
                self.definer(from, &[import, rest].concat())
            }
            _ if self.0.contains_key(&inner) => None,
            _ => Some(here),
        }
    }
}

/// Each group of modules that depend on each other, with the dependencies among them.
fn circles(source: impl Fn(&[String]) -> String) -> Vec<Vec<String>> {
    let mut all = Crate(BTreeMap::new());
    all.add(Names::new(), &source);
    let mut graph = DiGraphMap::<&Names, &Names>::new();
    for (from, module) in &all.0 {
        let is_extended = |path: &&Names| path.iter().any(|name| module.extended.contains(name));
        for path in module.used.iter().filter(|path| !is_extended(path)) {
            if let Some(to) = all.definer(from, path).filter(|to| *to != from) {
                graph.add_edge(from, to, path);
            }
        }
    }
    let describe = |group: Vec<&Names>| {
        let inside = graph.all_edges().filter(|(a, b, _)| group.contains(a) && group.contains(b));
        let words = |(from, to, path): (&Names, &Names, &&Names)| {
            format!("{} uses {} from {}", from.join("::"), path.join("::"), to.join("::"))
        };
        inside.map(words).collect()
    };
    tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1).map(describe).collect()
}

#[test]
fn no_file_depends_on_itself() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let found = circles(|module| {
        let path = source.join(module.join("/"));
        let files = [path.join("lib.rs"), path.join("mod.rs"), path.with_extension("rs")];
        files.iter().find_map(|file| fs::read_to_string(file).ok()).expect("a module's file")
    });
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_planted_circle_is_found_through_a_re_export_and_a_macro() {
    let with = |second: &'static str| {
        circles(move |module| match &module.concat()[..] {
            "" => "mod first; mod second; pub use first::A; pub use second::B;".into(),
            "first" => "use super::B; pub struct A(B);".into(),
            _ => second.into(),
        })
    };
    assert_eq!(with("pub struct B;"), [[""; 0]; 0]);
    assert_eq!(
        with("pub struct B; fn f() { vec![crate::A::new()]; }"),
        [["first uses B from second", "second uses crate::A::new from first"]]
    );
}
