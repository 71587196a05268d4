//! Triggers that note which transaction wrote which row. A note commits or vanishes with its write,
//! so afterwards they tell what ran twice even where the second run left no other trace.

use crate::harness::Database;

const INSTALL: &str = "
    CREATE TABLE witness (transaction bigint, source text, name text);
    CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO witness VALUES (txid_current(), TG_TABLE_NAME, to_jsonb(coalesce(NEW, OLD)) ->> TG_ARGV[0]);
        RETURN NULL;
    END $$;";

pub fn install(database: &Database) {
    let mut session = database.session();
    session.run(INSTALL);
    let tables = [
        ("campaigns", "id"),
        ("notifications", "id"),
        ("locations", "id"),
        ("deliveries", "notification_id"),
        ("device_events", "id"),
        ("idempotency_records", "key"),
    ];
    for (table, name) in tables {
        session.run(&format!(
            "CREATE TRIGGER witness AFTER INSERT OR UPDATE OR DELETE ON {table}
             FOR EACH ROW EXECUTE FUNCTION witness('{name}')"
        ));
    }
}

/// A committed transaction: the keys that it recorded, and the ids of the rows that it changed.
pub struct Commit {
    pub keys: Vec<String>,
    pub ids: Vec<String>,
}

pub fn commits(database: &Database) -> Vec<Commit> {
    let rows = database.session().run(
        "SELECT json_build_array(
             coalesce(json_agg(name) FILTER (WHERE source = 'idempotency_records'), '[]'),
             coalesce(json_agg(name) FILTER (WHERE source <> 'idempotency_records'), '[]'))
         FROM witness GROUP BY transaction",
    );
    rows.iter()
        .map(|row| serde_json::from_str(row).unwrap())
        .map(|(keys, ids)| Commit { keys, ids })
        .collect()
}
