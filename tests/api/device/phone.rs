//! A phone written from the protocol. It shares no code with the server.

use std::collections::{BTreeMap, BTreeSet};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::Uuid;

use super::SOME_TIME;
use crate::harness::*;

#[derive(Clone)]
pub struct Phone {
    /// The device's id.
    pub id: String,
    pub key_id: String,
    pub secret: String,
    /// How far its clock is ahead, in seconds.
    pub skew: i64,
    /// Sends nothing of its own: no signature and no token.
    pub client: Client,
    install: Value,
    /// For each path, the last `ETag` and its body.
    cache: BTreeMap<String, (String, Value)>,
    inside: BTreeSet<String>,
}

impl Phone {
    pub fn new(workspace: &Workspace) -> Self {
        Self::with(workspace, json!({}))
    }

    /// Installs, with these attributes.
    pub fn with(workspace: &Workspace, mut install: Value) -> Self {
        install["api_key"] = workspace.created["sdk_key"].clone();
        install.as_object_mut().unwrap().entry("install_id").or_insert(Uuid::new_v4().to_string().into());
        let mut phone = Self {
            id: String::new(),
            key_id: String::new(),
            secret: String::new(),
            skew: 0,
            client: Client::new(&workspace.address, "/api/v1", None),
            install,
            cache: BTreeMap::new(),
            inside: BTreeSet::new(),
        };
        phone.install();
        phone
    }

    pub fn install_request(&self) -> Request {
        self.client.post("/installs", self.install.clone())
    }

    pub fn install(&mut self) -> Value {
        let data = self.install_request().send().expect(201).data();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        self.key_id = text(&data["credential"]["key_id"]);
        self.secret = text(&data["credential"]["secret"]);
        self.id = text(&data["device"]["id"]);
        data
    }

    /// The same phone, talking to another process.
    pub fn through(&self, server: &Server) -> Self {
        Self { client: Client::new(&server.address, "/api/v1", None), ..self.clone() }
    }

    /// A query in `target` must be in canonical form.
    pub fn request(&self, method: &str, target: &str, body: &str) -> Request {
        let request = self.sign(self.client.request(method, target), method, target, body);
        if body.is_empty() { request } else { request.body("application/json", body) }
    }

    /// Adds the signature of these parts, whatever the request really has.
    pub fn sign(&self, request: Request, method: &str, target: &str, body: &str) -> Request {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let timestamp = (real_seconds() + self.skew).to_string();
        let signature = signature(&self.secret, [method, &format!("api/v1{path}"), query, &timestamp, body]);
        let request = request.header("X-Bubbl-Key-Id", &self.key_id).header("X-Bubbl-Timestamp", timestamp);
        request.header("X-Bubbl-Signature", signature)
    }

    #[track_caller]
    pub fn get(&self, target: &str) -> Reply {
        self.request("GET", target, "").send()
    }

    #[track_caller]
    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.request("PUT", path, &body.to_string()).send()
    }

    pub fn post(&self, path: &str, body: Value) -> Request {
        self.request("POST", path, &body.to_string())
    }

    pub fn crossing(&self, event: &str, geofence: &str) -> Request {
        self.post(
            "/geofence-events",
            json!({"location_id": geofence, "event": event, "occurred_at": SOME_TIME}),
        )
    }

    /// The notifications that it is to show.
    #[track_caller]
    pub fn enter(&self, geofence: &str) -> Value {
        self.crossing("enter", geofence).key(Uuid::new_v4().to_string()).send().data()["notifications"].take()
    }

    pub fn pull(&self) -> Request {
        self.request("POST", "/notifications/pull", "")
    }

    pub fn erase(&self) -> Request {
        self.request("DELETE", "/device", "")
    }

    /// The result of each event.
    #[track_caller]
    pub fn report(&self, events: Value) -> Value {
        self.post("/events", json!({"events": events})).send().expect(202).data()["results"].take()
    }

    #[track_caller]
    pub fn geofences(&self, longitude: f64, latitude: f64) -> Value {
        self.get(&geofences_at(longitude, latitude)).expect(200).json()
    }

    /// As the SDK does: corrects its clock once and installs again once, if it is told to.
    pub fn persist(&mut self, request: impl Fn(&Self) -> Request) -> Reply {
        let code =
            |reply: &Reply| (reply.status == 401).then(|| reply.json()["code"].as_str().unwrap().to_owned());
        let mut reply = request(self).send();
        if code(&reply).as_deref() == Some("timestamp_out_of_range") {
            self.skew = reply.json()["server_time"].as_i64().unwrap() - real_seconds();
            reply = request(self).send();
        }
        if matches!(code(&reply).as_deref(), Some("invalid_key" | "invalid_signature" | "credential_revoked"))
        {
            self.install();
            reply = request(self).send();
        }
        reply
    }

    /// A conditional GET.
    pub fn fetch(&mut self, target: &str) -> Value {
        let path = target.split('?').next().unwrap();
        let reply = self.persist(|phone| {
            let known = phone.cache.get(path).into_iter();
            known.fold(phone.request("GET", target, ""), |request, (tag, _)| {
                request.header("If-None-Match", tag)
            })
        });
        if reply.status != 304 {
            let reply = reply.expect(200);
            self.cache.insert(path.into(), (reply.header("etag").unwrap().into(), reply.json()));
        }
        self.cache[path].1.clone()
    }

    /// Goes to a point, reports the edges that it crossed, and returns what it is to show.
    pub fn walk_to(&mut self, longitude: f64, latitude: f64) -> Value {
        let mut shown = Vec::new();
        for geofence in self.fetch(&geofences_at(longitude, latitude))["data"].as_array().unwrap() {
            let id = geofence["id"].as_str().unwrap();
            let (event, has_crossed) = match holds(geofence, longitude, latitude) {
                true => ("enter", self.inside.insert(id.into())),
                false => ("exit", self.inside.remove(id)),
            };
            if has_crossed && geofence["triggers"].as_array().unwrap().contains(&event.into()) {
                let key = Uuid::new_v4().to_string();
                let mut data = self.persist(|phone| phone.crossing(event, id).key(&key)).data();
                shown.append(data["notifications"].as_array_mut().unwrap());
            }
        }
        shown.into()
    }
}

pub fn geofences_at(longitude: f64, latitude: f64) -> String {
    format!("/geofences?latitude={latitude:.6}&longitude={longitude:.6}")
}

pub fn signature(secret: &str, parts: [&str; 5]) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).unwrap();
    const_hex::encode(mac.chain_update(parts.join("\n")).finalize().into_bytes())
}

#[expect(clippy::disallowed_methods, reason = "a phone signs with real time")]
pub fn real_seconds() -> i64 {
    chrono::Utc::now().timestamp()
}

/// Within the circle and, if there is one, inside the ring.
pub fn holds(geofence: &Value, longitude: f64, latitude: f64) -> bool {
    let point = (longitude, latitude);
    meters_between(position(&geofence["center"]), point) <= geofence["radius_meters"].as_i64().unwrap() as f64
        && (geofence["shape"] == "circle" || is_odd(&ring(geofence), point))
}

pub fn ring(geofence: &Value) -> Vec<(f64, f64)> {
    geofence["polygon"].as_array().unwrap().iter().map(position).collect()
}

pub fn position(value: &Value) -> (f64, f64) {
    (value["longitude"].as_f64().unwrap(), value["latitude"].as_f64().unwrap())
}

/// Whether a ray to the east crosses the ring an odd number of times.
pub fn is_odd(ring: &[(f64, f64)], (x, y): (f64, f64)) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed =
        edges.filter(|(a, b)| (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0));
    crossed.count() % 2 == 1
}

pub fn meters_between(a: (f64, f64), b: (f64, f64)) -> f64 {
    use geo::{Distance, Haversine, Point};
    Haversine.distance(Point::from(a), Point::from(b))
}
