//! Keeps the browser's `wire.d.ts` the same as the wire types. `UPDATE_GENERATED=1` rewrites it.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::protocol::*;
use crate::{Game, Tier};

const HEADER: &str =
    "// Generated from the Rust wire types by `UPDATE_GENERATED=1 cargo test -p hanoi-race-shared`.\n";

/// The declaration of each type visited, and of all that it refers to, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.found.contains_key(&T::ident(&self.config)) {
            return;
        }
        // Rust's examples are of no use to the browser.
        let docs = T::docs().unwrap_or_default();
        let docs = docs.split_once(" *\n * ```").map_or(docs.clone(), |(prose, _)| format!("{prose} */\n"));
        let declaration = format!("\n{docs}export {}\n", T::decl(&self.config));
        self.found.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

fn declarations() -> BTreeMap<String, String> {
    let mut all = Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    macro_rules! visit {
        ($($root:ty),*) => { $(all.visit::<$root>();)* };
    }
    visit!(
        Game,
        Tier,
        Marks,
        ClientMessage,
        ServerMessage,
        SettingsChange,
        RoomCreated,
        RacesPage,
        BestsPage
    );
    visit!(RaceRecord, RunReview, PuzzleInfo, DailyInfo, PracticeBoard, WordLists, SolveRequest, Solution);
    visit!(VerifyRequest, Verdict, ReadRequest, Reading, ChallengeRequest, ChallengeCreated, ChallengeInfo);
    visit!(SiteInfo, LeagueRequest, LeagueCreated, LeagueChange, MemberRequest, MemberToken, MemberChange);
    visit!(EntryChange, AttemptRequest, AttemptSeat, Membership, LeagueView, Done, TokenRequest);
    all.found
}

#[test]
fn the_browsers_declarations_are_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../client-web/public/types/wire.d.ts");
    let text = declarations().into_values().fold(HEADER.to_owned(), |text, declaration| text + &declaration);
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == text,
        "wire.d.ts is stale: run again with UPDATE_GENERATED=1"
    );
}

#[test]
fn every_wire_type_is_declared() {
    let declared = declarations();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/protocol")).unwrap() {
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            if let ["pub", "struct" | "enum", name, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
                assert!(declared.contains_key(name), "add {name} to the roots in `declarations`");
            }
        }
    }
}
