use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

const MEBIBYTE: usize = 1 << 20;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Sends the head of an import, with this header to frame its body.
fn start_upload(workspace: &Workspace, framing: &str) -> TcpStream {
    let mut socket = TcpStream::connect(&workspace.address).unwrap();
    let token = workspace.token.as_ref().unwrap();
    let head = "POST /platform/v1/locations/import HTTP/1.1\r\nHost: test";
    write!(socket, "{head}\r\nAuthorization: Bearer {token}\r\n{framing}\r\n\r\n").unwrap();
    socket
}

fn status_line(socket: TcpStream) -> String {
    BufReader::new(socket).lines().next().unwrap().unwrap()
}

#[test]
fn a_body_over_64_mebibytes_is_refused_before_it_ends() {
    let workspace = Workspace::new();
    let announced = start_upload(&workspace, &format!("Content-Length: {}", 64 * MEBIBYTE + 1));
    assert_eq!(status_line(announced), "HTTP/1.1 413 Payload Too Large");

    let mut chunked = start_upload(&workspace, "Transfer-Encoding: chunked");
    let chunk = format!("{MEBIBYTE:x}\r\n{}\r\n", " ".repeat(MEBIBYTE));
    (0..64).for_each(|_| chunked.write_all(chunk.as_bytes()).unwrap());
    chunked.write_all(b"1\r\n \r\n").unwrap();
    assert_eq!(status_line(chunked), "HTTP/1.1 413 Payload Too Large");
}

#[test]
fn gzip_is_unpacked_and_counted_afterwards() {
    let workspace = Workspace::new();
    let send = |body: Vec<u8>| {
        import(&workspace, "", "application/json", body).header("Content-Encoding", "gzip").send()
    };
    let packed = gzip(store("a").to_string().as_bytes());
    send(packed[..packed.len() - 4].to_vec()).expect_error(400, "bad_request");
    assert_eq!(counts(&send(packed)), [1, 0, 0, 0, 0]);
    let refusal = send(gzip(&vec![b' '; MEBIBYTE]).repeat(65)).expect_error(413, "payload_too_large");
    assert!(refusal.text().contains("64 MiB"));
}

#[test]
fn a_file_may_have_100_000_locations_and_no_more() {
    let workspace = Workspace::new();
    let rows = |count| format!("lat,lng\n{}", "1,2\n".repeat(count));
    assert_eq!(counts(&csv(&workspace, "dry_run=true", &rows(100_000))), [100_000, 0, 0, 0, 0]);
    assert_refused(csv(&workspace, "on_error=skip", &rows(100_001)), "body", "100,000 locations");
}

/// The reader runs ahead of the rest, and so meets the later fault first.
#[test]
fn of_two_faults_that_stop_an_import_the_earlier_is_told() {
    let workspace = Workspace::new();
    let table = format!("lat,lng\n{}\"1,2\n", "1,2\n".repeat(100_001));
    assert_refused(csv(&workspace, "", &table), "body", "100,000 locations");
    let lines = format!("{}\n{}{{", store("a"), "{}\n".repeat(100_000));
    assert_refused(import(&workspace, "", "application/jsonl", lines).send(), "body", "100,000 locations");
}

#[test]
fn a_long_file_keeps_its_order_and_an_id_cannot_repeat_however_far_apart() {
    let ids: Vec<String> = (0..3_000).chain([0]).map(|number| format!("s{number}")).collect();
    let table = format!("external_id,lat,lng\n{},1,2\n", ids.join(",1,2\n"));
    let features: Vec<Value> = ids.iter().map(|id| store(id)).collect();
    let by_table = Workspace::new();
    let by_features = Workspace::new();
    assert_eq!(counts(&csv(&by_table, "on_error=skip", &table)), [2_999, 0, 0, 2, 0]);
    assert_eq!(counts(&geojson(&by_features, "on_error=skip", &features).send()), [2_999, 0, 0, 2, 0]);
    for workspace in [by_table, by_features] {
        assert_eq!(column(&workspace, "", "external_id"), json!(ids[1..3_000]));
    }
}

#[test]
fn a_location_may_have_25_000_vertices_and_no_more() {
    // Every tooth overlaps every other from west to east, which is the worst case for a check of all pairs.
    let comb = |vertices: u32| {
        let teeth = (0..vertices - 2).map(|at| [f64::from(at % 2), f64::from(at) / 1e5]);
        [feature(
            polygon(json!([teeth.chain([[-1.0, 1.0], [-1.0, 0.0]]).collect::<Vec<_>>()])),
            json!({"external_id": "a"}),
        )]
    };
    let workspace = Workspace::new();
    assert_refused(geojson(&workspace, "", &comb(25_001)).send(), "features.0.geometry", "25,000 vertices");
    geojson(&workspace, "", &comb(25_000)).send().expect(200);
    let export = workspace.get("/locations/export").body;
    assert_eq!(counts(&import(&workspace, "", "application/geo+json", export).send()), [0, 0, 1, 0, 0]);
}

#[test]
fn a_small_table_cannot_swell_without_limit_by_its_header() {
    let text = format!("lat,lng,{}\n{}", "h".repeat(60_000), "1,2,x\n".repeat(2_000));
    assert_refused(csv(&Workspace::new(), "", &text), "body", "96 MiB");
}

#[test]
fn a_refusal_lists_the_first_100_problems_and_counts_them_all() {
    let workspace = Workspace::new();
    let text = format!("lat,lng\n{}", "x,2\n".repeat(1_050));
    let first: Vec<_> = (2..102).map(|line| format!("lines.{line}.latitude")).collect();
    let refusal =
        csv(&workspace, "", &text).expect_invalid(&first.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(refusal.json()["message"].as_str().unwrap().contains("1050 problems"));

    let skipping = csv(&workspace, "on_error=skip", &text);
    assert_eq!(
        (counts(&skipping), &warnings(&skipping)["errors_not_listed"]),
        ([0, 0, 0, 1_050, 0], &json!(50))
    );
}

#[test]
fn an_import_that_would_pass_the_quota_imports_nothing_and_updates_always_fit() {
    let workspace = Workspace::with(json!({"limits": {"max_locations": 2}}));
    geojson(&workspace, "tags=s", &[store("a")]).send().expect(200);
    for query in ["tags=changed", "dry_run=true"] {
        let refusal = geojson(&workspace, query, &[store("a"), store("b"), store("c")]).send();
        assert_eq!(refusal.expect_error(403, "limit_exceeded").json()["limit"], "max_locations");
    }
    assert_eq!(column(&workspace, "", "tags"), json!([["s"]]));

    let swap = geojson(&workspace, "tags=s&delete_missing=true", &[store("b"), store("c")]).send();
    assert_eq!(counts(&swap), [2, 0, 0, 0, 1]);
    workspace
        .post("/locations", json!({"name": "x", "geometry": point(1.0, 2.0)}))
        .send()
        .expect_error(403, "limit_exceeded");
    workspace.control.patch("", json!({"limits": {"max_locations": 0}})).send().expect(200);
    assert_eq!(counts(&geojson(&workspace, "tags=t", &[store("b"), store("c")]).send()), [0, 2, 0, 0, 0]);
}

#[test]
fn the_tags_option_cannot_take_a_location_over_20_tags() {
    let workspace = Workspace::new();
    let mut full = store("a");
    full["properties"]["tags"] = (0..20).collect();
    assert_refused(
        geojson(&workspace, "tags=x", &[full.clone()]).send(),
        "features.0.properties.tags",
        "20 tags",
    );
    geojson(&workspace, "tags=7", &[full]).send().expect(200);
    assert_refused(
        geojson(&workspace, "tags=x", &[store("b"), store("a")]).send(),
        "features.1.properties.tags",
        "Store a",
    );
    assert_eq!(workspace.rows("locations"), 1);
}
