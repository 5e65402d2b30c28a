//! Links, client addresses and origins, behind a proxy or from another site.

use crate::support::*;

fn create_room(site: &Site, headers: &[(&str, &str)]) -> Reply {
    site.request("POST", "/api/rooms", headers, "{}")
}

#[track_caller]
fn assert_link_starts(site: &Site, headers: &[(&str, &str)], start: &str) {
    let created = create_room(site, headers).json(201);
    assert_eq!(created["url"], format!("{start}r/{}", created["room"].text()));
    assert_eq!(created["watch_url"], format!("{start}w/{}", created["watch"].text()));
}

#[test]
fn links_use_the_public_url_with_or_without_its_last_slash() {
    for url in ["https://games.test/hanoi", "https://games.test/hanoi/"] {
        let site = Site::single(&format!("--public-url {url}"));
        assert_link_starts(&site, &[], "https://games.test/hanoi/");
        assert_eq!(site.get("/api/site").ok()["public_url"], "https://games.test/hanoi/");
        let challenge = site.post("/api/challenges", solo_run("Ada", 100)).json(201);
        assert_eq!(challenge["url"], format!("https://games.test/hanoi/c/{}", challenge["challenge"].text()));
    }
}

#[test]
fn without_it_links_follow_the_address_that_the_page_was_opened_at() {
    let through_a_tunnel = [("host", "tunnel.test"), ("x-forwarded-proto", "https")];
    assert_link_starts(
        &Site::single("--trusted-proxy 127.0.0.1/32"),
        &through_a_tunnel,
        "https://tunnel.test/",
    );
    assert_link_starts(&Site::single(""), &[("host", "laptop.test:8080")], "http://laptop.test:8080/");
}

#[test]
fn a_server_on_loopback_has_no_address_for_friends() {
    assert_like(&Site::single("").get("/api/site").ok(), json!({"public_url": null, "network_url": null}));
}

#[test]
fn limits_see_the_real_address_behind_a_trusted_proxy() {
    let site = Site::single("--trusted-proxy 127.0.0.0/8 --trusted-proxy 10.0.0.0/8 --rooms-per-minute 1");
    for (forwarded_for, status) in [
        ("192.0.2.1", 201),
        ("192.0.2.2", 201),
        ("192.0.2.1", 429),
        // A client can write anything before what the proxy appends.
        ("192.0.2.99, 192.0.2.1", 429),
        ("192.0.2.2, 10.1.1.1", 429),
        ("2001:db8:0:1::1", 201),
        ("2001:db8:0:2::1", 201),
        // One household has a whole /64 to pick addresses from.
        ("2001:db8:0:1::2", 429),
    ] {
        assert_eq!(
            create_room(&site, &[("x-forwarded-for", forwarded_for)]).status,
            status,
            "{forwarded_for}"
        );
    }
}

#[test]
fn sockets_are_counted_by_the_real_address() {
    let site = Site::single("--trusted-proxy 127.0.0.1/32 --max-sockets-per-address 1");
    let room = site.room();
    let from = |address| room.try_socket(&[("x-forwarded-for", address)]).unwrap();
    let _both = ["192.0.2.1", "192.0.2.2"]
        .map(|address| Client::enter(&room, from(address), json!({"type": "watch"})));
    from("192.0.2.1").expect_turned_away("rate_limited");
}

#[test]
fn nobody_else_is_believed_about_an_address() {
    for flags in ["", "--trusted-proxy 10.0.0.0/8"] {
        let site = Site::single(&format!("--rooms-per-minute 1 {flags}"));
        let statuses = ["192.0.2.1", "192.0.2.2"]
            .map(|address| create_room(&site, &[("x-forwarded-for", address)]).status);
        assert_eq!(statuses, [201, 429]);
    }
}

#[test]
fn pages_of_other_sites_are_let_in_only_when_allowed() {
    let site = Site::single("--allow-origin https://friend.test --public-url https://games.test/hanoi/");
    let room = site.room();
    for origin in [&format!("http://{}", site.address()), "https://games.test", "https://friend.test"] {
        create_room(&site, &[("origin", origin)]).json(201);
        Client::enter(&room, room.try_socket(&[("origin", origin)]).unwrap(), json!({"type": "watch"}));
    }
    for origin in ["https://stranger.test", "https://friend.test.stranger.test", "http://friend.test", "null"]
    {
        let reply = create_room(&site, &[("origin", origin)]);
        reply.refused(403, "bad_origin");
        assert_eq!(reply.header("access-control-allow-origin"), "");
        match room.try_socket(&[("origin", origin)]) {
            Ok(mut socket) => drop(socket.expect_turned_away("bad_origin")),
            Err(refusal) => assert_mentions(&refusal, "403"),
        }
    }
}

#[test]
fn an_allowed_site_s_browser_may_read_the_answers() {
    for (allowed, echoes) in
        [("https://friend.test", &["https://friend.test"][..]), ("*", &["*", "https://friend.test"])]
    {
        let site = Site::single(&format!("--allow-origin {allowed}"));
        let origin = ("origin", "https://friend.test");
        let asking = [
            origin,
            ("access-control-request-method", "POST"),
            ("access-control-request-headers", "content-type"),
        ];
        let preflight = site.request("OPTIONS", "/api/rooms", &asking, "");
        assert!((200..300).contains(&preflight.status));
        assert_mentions(preflight.header("access-control-allow-headers"), "content-type");
        for reply in
            [preflight, create_room(&site, &[origin]), site.request("GET", "/api/nothing", &[origin], "")]
        {
            assert!(echoes.contains(&reply.header("access-control-allow-origin")), "{}", reply.text());
        }
    }
}

#[test]
fn only_an_allowed_site_may_import_the_client_but_any_may_ask_after_the_server() {
    let site = Site::single("--allow-origin https://friend.test");
    for (origin, reader) in [("https://friend.test", "https://friend.test"), ("https://stranger.test", "")] {
        let ask = |path| site.request("GET", path, &[("origin", origin)], "");
        for path in ["/hanoi-client.js", "/room-client/session.js", "/types/hanoi-client.d.ts"] {
            let reply = ask(path);
            assert_eq!((reply.status, reply.header("access-control-allow-origin")), (200, reader), "{path}");
            assert!(reply.headers("vary").contains(&"origin"), "{path}");
        }
        assert_eq!(ask("/healthz").header("access-control-allow-origin"), "*");
    }
}

fn import_client(site: &Site, origin: &str) {
    site.request("GET", "/hanoi-client.js", &[("origin", origin)], "");
}

fn flags_advised(site: &Site) -> Vec<String> {
    site.log().lines().filter_map(|line| Some(line.split_once("--allow-origin ")?.1.to_owned())).collect()
}

#[test]
fn a_refused_origin_is_logged_once_with_the_flag_that_allows_it() {
    let site = Site::single("--allow-origin https://friend.test");
    let room = site.room();
    for _ in 0..2 {
        import_client(&site, "https://friend.test");
        import_client(&site, &format!("http://{}", site.address()));
        import_client(&site, "http://localhost:3000");
        create_room(&site, &[("origin", "https://api.test")]);
        drop(room.try_socket(&[("origin", "https://socket.test")]));
    }
    assert_eq!(flags_advised(&site), ["http://localhost:3000", "https://api.test", "https://socket.test"]);
}

#[test]
fn made_up_origins_neither_write_in_the_log_nor_fill_it() {
    let site = Site::single("");
    let long = format!("https://{}.test", "a".repeat(300));
    for origin in ["null", "https://a.test;reboot", "https://a.test ERROR", "https://", &long] {
        import_client(&site, origin);
    }
    assert_eq!(flags_advised(&site), ["'*' lets it in"]);
    (0..150).for_each(|number| import_client(&site, &format!("https://{number}.test")));
    assert_eq!(flags_advised(&site).len(), 100);
    assert_eq!(site.log().matches("no more will be logged").count(), 1);
}

#[test]
fn requests_under_way_are_counted_by_the_real_address() {
    let site = Site::single("--trusted-proxy 127.0.0.1/32 --max-sockets-per-address 1 --write-timeout 1h");
    let path = BigHistory::store(&site, 1, 4, 5000, "Racer ").record_path(0);
    let ask = |address| RawHttp::asking(site.address(), &path, &[("x-forwarded-for", address)]);
    let mut stalled = [(); 6].map(|()| ask("192.0.2.1"));
    assert_eq!(stalled.each_mut().map(RawHttp::status), [200; 6]);
    assert_eq!([ask("192.0.2.1").status(), ask("192.0.2.2").status()], [429, 200]);
    drop(stalled);
    wait_until("there is a place again", || ask("192.0.2.1").status() == 200);
}
