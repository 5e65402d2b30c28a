//! Pages and files, as a link preview or a cache sees them.

use crate::support::*;

/// The content of a `<meta>` tag.
fn meta(page: &str, name: &str) -> String {
    let tag = page.split('<').find(|tag| tag.starts_with("meta") && tag.contains(&format!("\"{name}\"")));
    let content = tag.and_then(|tag| tag.split("content=\"").nth(1)?.split('"').next());
    content.unwrap_or_else(|| panic!("no {name} in {page}")).to_owned()
}

fn preview(site: &Site, path: &str) -> String {
    let reply = site.get(path);
    assert_eq!(reply.status, 200, "{path}");
    format!("{} / {}", meta(&reply.text(), "og:title"), meta(&reply.text(), "og:description"))
}

#[test]
fn a_link_preview_says_what_the_race_is_and_takes_no_seat() {
    let site = Site::start();
    for (puzzle, words) in [("hanoi-5-scrambled", "5"), ("words-hard", "hard"), ("daily", "today")] {
        let room = site.room_with(json!({"puzzle": puzzle}));
        assert_mentions(&preview(&site, &format!("/r/{}", room.id)), words);
        assert_mentions(&preview(&site, &format!("/w/{}", room.watch_id)), words);
        assert_like(&room.snapshot(), json!({"players": [], "spectators": 0, "host": null}));
    }
}

#[test]
fn every_page_has_a_card_with_a_picture_and_its_own_address() {
    let site = Site::start();
    let room = site.room();
    let paths = ["/".into(), "/words?date=2026-12-25".into(), "/guide".into(), format!("/r/{}", room.id)];
    for path in paths {
        let page = site.get(&path).text();
        assert_mentions(&page, &format!("<title>{}</title>", meta(&page, "og:title")));
        assert_eq!(meta(&page, "og:description"), meta(&page, "description"));
        assert_eq!(meta(&page, "og:type"), "website");
        let (url, picture) = (meta(&page, "og:url"), meta(&page, "og:image"));
        let root = url.strip_suffix(&path).filter(|root| root.starts_with("http://")).expect(&url);
        let picture = site.get(picture.strip_prefix(root).expect(&picture));
        assert_eq!(picture.header("content-type"), "image/png");
        let size = [16, 20].map(|at| u32::from_be_bytes(picture.body[at..at + 4].try_into().unwrap()));
        let stated = ["og:image:width", "og:image:height"].map(|name| meta(&page, name));
        assert_eq!(size.map(|pixels| pixels.to_string()), stated);
    }
    let by_play_id = site.get(&format!("/w/{}?covered", room.id)).text();
    assert!(meta(&by_play_id, "og:url").ends_with(&format!("/w/{}?covered", room.watch_id)));
    assert!(!site.get("/guide?a='{{title}}").text().contains("'{{"));
}

#[test]
fn a_page_names_the_files_of_one_release_which_never_change() {
    let site = Site::start();
    let page = site.get("/words").text();
    let files: Vec<_> =
        page.split('"').filter(|text| text.ends_with(".js") || text.ends_with(".css")).collect();
    let folder = files.iter().find_map(|file| file.strip_suffix("hanoi-engine.js")).expect("a deep import");
    assert!(folder.starts_with("static/"), "{folder}");
    for file in &files {
        let (fixed, plain) = (site.get(&format!("/{file}")), file.strip_prefix(folder).expect(file));
        assert_mentions(fixed.header("cache-control"), "immutable");
        let plain = site.get(&format!("/{plain}"));
        assert_eq!(plain.header("cache-control"), "no-cache");
        // Only modules are minified: the start script must stay as old browsers can read it.
        let is_module = file.ends_with(".js") && !file.ends_with("lib/start.js");
        assert!(
            if is_module { fixed.body.len() < plain.body.len() } else { fixed.body == plain.body },
            "{file}"
        );
    }
    let of_another_release = site.get("/static/0123456789ab/hanoi-engine.js");
    assert_eq!((of_another_release.status, of_another_release.header("cache-control")), (404, "no-store"));
}

#[test]
fn names_stay_text_in_pages() {
    let site = Site::start();
    let room = site.room();
    let name = "\"><b>{{base}}</b>";
    let [mut player] = room.race([name]);
    let race = player.finish_the_race()["race"].text().to_owned();
    let challenge = format!("/c/{}", site.challenge(json!({"race": race})));
    let entities = [("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&#123;", "{")];
    let shown =
        entities.iter().fold(preview(&site, &challenge), |text, (entity, sign)| text.replace(entity, sign));
    assert_mentions(&shown, name);
    for path in
        [format!("/r/{}", room.id), format!("/w/{}", room.watch_id), format!("/replay/{race}"), challenge]
    {
        assert!(!site.get(&path).text().contains("\"><b>"), "{path}");
    }
}

#[test]
fn a_link_that_leads_nowhere_gets_a_page_that_can_say_so() {
    let site = Site::start();
    let unknown = [
        ("r", UNKNOWN_ROOM),
        ("w", UNKNOWN_ROOM),
        ("replay", UNKNOWN_ID),
        ("c", UNKNOWN_ID),
        ("no", "such/page"),
    ];
    for path in unknown.map(|(folder, id)| format!("/{folder}/{id}")) {
        let reply = site.get(&path);
        assert_eq!(reply.status, 404, "{path}");
        assert_mentions(reply.header("content-type"), "text/html");
        assert!(!reply.text().contains("{{"), "{path}");
    }
}

#[test]
fn only_public_files_are_served() {
    let site = Site::start();
    for path in
        ["/_head", "/pages/index.html", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/..%2fCargo.toml", "/%00"]
    {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
}

#[test]
fn pages_run_only_their_own_scripts_and_work_under_any_prefix() {
    let site = Site::start();
    let room = site.room();
    for path in ["/".into(), "/verify".into(), format!("/r/{}", room.id), format!("/w/{}", room.watch_id)] {
        let reply = site.get(&path);
        assert_eq!(reply.status, 200, "{path}");
        assert_mentions(reply.header("content-security-policy"), "default-src 'none'; script-src 'self';");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        assert!(["no-referrer", "same-origin"].contains(&reply.header("referrer-policy")), "{path}");
        assert!(
            ["{{", "href=\"/", "src=\"/"].iter().all(|mistake| !reply.text().contains(mistake)),
            "{path}"
        );
    }
}

#[test]
fn the_engine_is_served_readable_compressed_and_cacheable() {
    let site = Site::start();
    for path in ["/hanoi-engine.js", "/hanoi-words.js"] {
        let plain = site.get(path);
        assert_mentions(plain.header("content-type"), "javascript");
        assert!(plain.text().contains("export function") && plain.text().lines().count() > 50, "{path}");
        let packed = site.request("GET", path, &[("accept-encoding", "gzip")], "");
        assert_eq!(packed.header("content-encoding"), "gzip");
        assert_mentions(packed.header("vary"), "accept-encoding");
        assert!(packed.body.starts_with(&[0x1f, 0x8b]) && packed.body.len() < plain.body.len());
        let again = site.request("GET", path, &[("if-none-match", plain.header("etag"))], "");
        assert_eq!((again.status, again.body.len()), (304, 0));
        assert_eq!(site.request("GET", path, &[("if-none-match", "\"stale\"")], "").status, 200);
        assert_eq!(site.request("HEAD", path, &[], "").status, 200);
    }
}

#[test]
fn a_link_is_drawn_as_a_qr_code() {
    let site = Site::start();
    let [first, second] =
        ["A", "B"].map(|id| site.get(&format!("/api/qr?url=http%3A%2F%2Flocalhost%2Fr%2F{id}")));
    assert_eq!(first.status, 200);
    assert_mentions(first.header("content-type"), "image/svg+xml");
    assert!(first.text().contains("<svg") && first.body != second.body);
    let too_long = site.get(&format!("/api/qr?url=http://localhost/{}", "x".repeat(4000)));
    assert!((400..500).contains(&too_long.status));
}

#[test]
fn a_personal_link_is_drawn_from_a_body_and_kept_in_no_cache_or_log() {
    let site = Site::start();
    let draw = |link: &str| site.request("POST", "/api/qr", &[("content-type", "text/plain")], link);
    let reply = draw(&format!("http://localhost/r/A#seat={UNKNOWN_ID}"));
    assert_eq!((reply.status, reply.header("cache-control")), (200, "no-store"));
    assert_mentions(reply.header("content-type"), "image/svg+xml");
    assert!(!reveals(&site.log(), UNKNOWN_ID));
    assert_eq!(reply.body, site.get(&format!("/api/qr?url=http://localhost/r/A%23seat={UNKNOWN_ID}")).body);
    let too_long = draw(&format!("http://localhost/{}", "x".repeat(4000)));
    assert!((400..500).contains(&too_long.status));
    assert_eq!(too_long.json(too_long.status)["type"], "error");
}

#[test]
fn a_link_that_took_the_end_of_its_sentence_along_leads_to_the_clean_link() {
    let site = Site::start();
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    let race = ada.finish_the_race()["race"].text().to_owned();
    let challenge = site.challenge(json!({"race": race}));
    for (folder, id) in [("r", &room.id), ("w", &room.watch_id), ("replay", &race), ("c", &challenge)] {
        for tail in [".", ",", "!", ").", "%22", "%E2%80%A6", "%E3%80%82"] {
            let reply = site.get(&format!("/{folder}/{id}{tail}"));
            assert!((300..400).contains(&reply.status), "/{folder}/{id}{tail} is {}", reply.status);
            // It is relative, so that it holds under any prefix.
            assert_eq!(reply.header("location").trim_start_matches("./"), id);
        }
    }
    // With nothing left, a redirect would lead back to itself or off to another page.
    assert_eq!(site.get("/r/!").status, 404);
}
