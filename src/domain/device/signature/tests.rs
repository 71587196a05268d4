use serde_json::Value;

use super::*;

#[test]
fn signatures_made_by_openssl_verify_and_no_near_miss_does() {
    let vectors = include_str!("../../../../tests/api/device/signing_vectors.json");
    for vector in serde_json::from_str::<Vec<Value>>(vectors).unwrap() {
        let [secret, method, path, query, timestamp, body, signature] =
            ["secret", "method", "path", "query", "timestamp", "body", "signature"]
                .map(|name| vector[name].as_str().unwrap());
        let query = crate::query_string::split(query);
        let request = Signed { method, path, query: &query, timestamp, body: body.as_bytes() };

        assert!(request.verify(secret, signature).is_ok(), "{vector}");
        for wrong in [&signature[..62], &signature.to_uppercase(), &format!("{signature}00"), ""] {
            assert!(request.verify(secret, wrong).is_err(), "{wrong}");
        }
        assert!(Signed { timestamp: "1", ..request }.verify(secret, signature).is_err());
    }
}

#[test]
fn a_timestamp_may_be_three_hundred_seconds_off_and_no_more() {
    let now = DateTime::from_timestamp(1000, 0).unwrap();
    let is_good = |timestamp| {
        Signed { method: "", path: "", query: &[], timestamp, body: b"" }.check_timestamp(now).is_ok()
    };

    assert_eq!(["700", "1300"].map(is_good), [true; 2]);
    assert_eq!(["699", "1301", "1000.0", "soon", "-9223372036854775808"].map(is_good), [false; 5]);
}
