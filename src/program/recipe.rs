//! The versions of a program that may be built, and the limit on how many a function gets.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::build::Build;
use super::executor::Ending;
use super::template::Files;
use crate::convention::Signature;

/// For how many sets of types one function is built, and in how many versions in all.
const MOST_RECIPES: usize = 8;
const MOST_VERSIONS: usize = 48;
/// The same, where the usual types have built and each further set costs a run of the compiler.
const MOST_RECIPES_IF_SUITED: usize = 4;

/// Each version in turn, or why there is none.
pub type Versions = Result<Vec<Version>, Ending>;

#[derive(Default, PartialEq)]
pub struct Version {
    pub files: Files,
    /// The attempts of the templates that give these files.
    pub attempts: Vec<u32>,
}

/// The versions of a program that are tried in turn, and the first that builds.
pub struct Recipe {
    /// No other recipe of its program has the same.
    pub number: usize,
    pub is_function: bool,
    /// Whether it is for the first signature, which is built before any other is asked for.
    pub is_first: bool,
    pub versions: Versions,
    /// The outer error is the judge's own.
    pub built: OnceLock<Result<Result<Build, Ending>, String>>,
}

impl Recipe {
    /// Its versions that some of the `proven` attempts give, each with a name that no other has.
    pub fn worth_building(&self, proven: Option<&Vec<u32>>) -> Vec<(String, &Version)> {
        let proven = proven.filter(|_| self.is_function);
        let is_worth_it = |(_, version): &(_, &Version)| {
            proven.is_none_or(|all| version.attempts.iter().any(|own| all.contains(own)))
        };
        let named = |(place, version)| (format!("v{}_{place}", self.number), version);
        let versions = self.versions.iter().flatten().enumerate();
        versions.filter(is_worth_it).map(named).collect()
    }
}

/// One program's recipes. Signatures that make the same files share one, and so a build.
#[derive(Default)]
pub struct Recipes {
    /// A full program has no signature.
    by_signature: HashMap<Option<Arc<Signature>>, Arc<Recipe>>,
    /// Those of the function that have something to build.
    pub buildable: Vec<Arc<Recipe>>,
    /// Whether [`MOST_RECIPES_IF_SUITED`] holds.
    pub is_suited: bool,
}

impl Recipes {
    pub fn get(&self, signature: Option<&Arc<Signature>>) -> Option<Arc<Recipe>> {
        self.by_signature.get(&signature.cloned()).cloned()
    }

    pub fn add(&mut self, signature: Option<&Arc<Signature>>, versions: Versions) -> Arc<Recipe> {
        const SPENT: &str = "was not built for these types, since too many others had been tried";
        let is_function = signature.is_some();
        let alike = self.buildable.iter().find(|it| it.versions == versions);
        let recipe = alike.cloned().unwrap_or_else(|| {
            let recipe = Arc::new(Recipe {
                number: self.by_signature.len(),
                is_function,
                is_first: is_function && self.by_signature.keys().all(Option::is_none),
                versions: match versions {
                    Ok(_) if is_function && self.is_spent() => Err(Ending::Refused(SPENT.into())),
                    versions => versions,
                },
                built: OnceLock::new(),
            });
            let is_buildable = is_function && recipe.versions.is_ok();
            self.buildable.extend(is_buildable.then(|| recipe.clone()));
            recipe
        });
        self.by_signature.insert(signature.cloned(), recipe.clone());
        recipe
    }

    /// This goes by what may be built, not by what has been, so that it is the same with any `--jobs`.
    fn is_spent(&self) -> bool {
        let versions = self.buildable.iter().flat_map(|it| &it.versions).flatten();
        let most = match self.is_suited {
            true => MOST_RECIPES_IF_SUITED,
            false => MOST_RECIPES,
        };
        self.buildable.len() >= most || versions.count() >= MOST_VERSIONS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_files_share_a_build_and_others_run_out() {
        let mut recipes = Recipes::default();
        let mut add = |form: usize, text: usize| {
            let signature = Arc::new(Signature {
                forms: vec![form.to_string()],
                ..Signature::default()
            });
            let (files, attempts) = (vec![(text.to_string(), Vec::new())], vec![1]);
            recipes.add(Some(&signature), Ok(vec![Version { files, attempts }]))
        };
        let all = Vec::from_iter((0..50).map(|number| add(number, number)));
        let buildable = all.iter().filter(|recipe| recipe.versions.is_ok());
        assert_eq!(buildable.count(), MOST_RECIPES);
        assert_eq!(add(50, 1).number, all[1].number);
        let program = recipes.add(None, Ok(vec![Version::default()]));
        assert!(program.versions.is_ok());
    }
}
