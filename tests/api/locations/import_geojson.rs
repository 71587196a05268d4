//! A GeoJSON file as a whole: its wrapping, its `crs` and its encoding.

use super::*;

fn send(workspace: &Workspace, body: impl Into<Vec<u8>>) -> Reply {
    import(workspace, "", "application/json", body).send()
}

#[test]
fn a_collection_a_feature_or_a_bare_geometry_will_do() {
    let workspace = Workspace::new();
    let foreign = json!({"features": [store("a")], "name": "layer \"]}\\", "bbox": [0, 0, 1, 1], "type": "FeatureCollection"});
    for body in [foreign, store("b"), point(1.0, 2.0)] {
        assert_eq!(counts(&send(&workspace, format!("{body:#}"))), [1, 0, 0, 0, 0]);
    }
    assert_eq!(column(&workspace, "", "external_id"), json!(["a", "b", null]));
    let empty = geojson(&workspace, "", &[]).send();
    assert_eq!((counts(&empty), &empty.data()["bbox"]), ([0; 5], &json!(null)));
}

#[test]
fn json_that_is_not_geojson_is_no_empty_import() {
    let workspace = Workspace::new();
    for body in [
        r#"{"error": {"code": 403}}"#,
        "[]",
        "null",
        r#"{"features": []}"#,
        r#"{"type": "FeatureCollection"}"#,
    ] {
        assert_refused(send(&workspace, body), "body", "Send a FeatureCollection");
    }
    assert_refused(geojson(&workspace, "", &[json!(null)]).send(), "features.0", "where a Feature belongs");
    assert_refused(
        geojson(&workspace, "", &[feature(point(1.0, 2.0), json!(7))]).send(),
        "features.0.properties",
        "object",
    );
}

#[test]
fn a_crs_must_be_wgs84_in_one_of_its_spellings() {
    let workspace = Workspace::new();
    let with_crs = |crs: Value| {
        send(
            &workspace,
            json!({"type": "FeatureCollection", "crs": crs, "features": [store("a")]}).to_string(),
        )
    };
    let named = |name: &str| json!({"type": "name", "properties": {"name": name}});
    for name in [
        "urn:ogc:def:crs:OGC:1.3:CRS84",
        "EPSG:4326",
        "urn:ogc:def:crs:EPSG::4326",
        "http://www.opengis.net/def/crs/EPSG/0/4326",
    ] {
        with_crs(named(name)).expect(200);
    }
    with_crs(json!({"type": "EPSG", "properties": {"code": 4326}})).expect(200);
    with_crs(json!(null)).expect(200);
    for name in ["urn:ogc:def:crs:EPSG::27700", "EPSG:43260", "WGS 84 / UTM zone 30N"] {
        assert_refused(with_crs(named(name)), "body", name);
    }
}

#[test]
fn text_that_is_not_json_is_told_where_and_why() {
    let workspace = Workspace::new();
    for (body, words) in [
        ("", "empty"),
        ("{\n\"type\": \"Feature\",\n}", "line 3"),
        (r#"{"type": "FeatureCollection", "features": ["#, "cut short"),
        ("name,lat,lng\n", "text/csv"),
        ("var stores = {\"type\": \"FeatureCollection\"};", "JavaScript"),
        ("// stores\nexport default {}", "JavaScript"),
        ("callback({\"features\": []})", "JavaScript"),
        ("{\"features\": []};\n", "JavaScript"),
        ("<?xml version=\"1.0\"?><kml/>", "KML"),
        ("{\"type\": \"FeatureCollection\"}\n{}", "one Feature a line"),
        ("{\"type\": \"Feature\"}\n{\"type\": \"Fea", "cut short"),
        ("{\"type\": \"Feature\"}\n{}\n{]", "line 3"),
    ] {
        let message = send(&workspace, body).expect_error(400, "bad_request").text();
        assert!(message.contains(words), "{message}");
    }
    import(&workspace, "", "application/xml", "<kml/>").send().expect_error(415, "unsupported_media_type");
}

#[test]
fn the_encoding_is_the_mark_or_else_the_charset_and_is_never_guessed() {
    let workspace = Workspace::new();
    let text = format!("\r\n{}\r\n{}", " ".repeat(100_000), store("é"));
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let refusal = send(&workspace, latin.clone()).expect_error(400, "bad_request").text();
    assert!(refusal.contains("line 3") && refusal.contains("; charset=windows-1252"), "{refusal}");
    import(&workspace, "", "application/json; charset=klingon", latin.clone())
        .send()
        .expect_error(415, "unsupported_media_type");

    let marked = format!("\u{feff}{text}");
    for body in [latin, marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        import(&workspace, "", "application/json; charset=\"Windows-1252\"", body).send().expect(200);
    }
    assert_eq!(column(&workspace, "", "name"), json!(["Store é"]));
}

#[test]
fn both_usual_western_charsets_are_offered() {
    let workspace = Workspace::new();
    let table = &b"name,lat,lon\nCaf\x8e Lim\x97n,19.4,-99.1\n"[..];
    let refusal = import(&workspace, "", "text/csv", table).send().expect_error(400, "bad_request").text();
    assert!(refusal.contains("charset=windows-1252") && refusal.contains("charset=macintosh"), "{refusal}");
    import(&workspace, "", "text/csv; charset=macintosh", table).send().expect(200);
    assert_eq!(column(&workspace, "", "name"), json!(["Café Limón"]));
}

#[test]
fn features_may_come_one_a_line() {
    let workspace = Workspace::new();
    geojson(&workspace, "", &[store("a"), store("b")]).send().expect(200);
    for (content_type, start, end) in [
        ("application/geo+json", "", "\n"),
        ("application/x-ndjson", "", "\r\n\r\n"),
        ("application/geo+json-seq", "\u{1e}", "\n"),
    ] {
        let lines = ["a", "b"].map(|id| format!("{start}{}{end}", store(id))).concat();
        assert_eq!(counts(&import(&workspace, "", content_type, lines).send()), [0, 0, 2, 0, 0]);
    }
    assert_refused(send(&workspace, format!("{}\n7\n", store("a"))), "features.1", "where a Feature belongs");
}
