use std::net::SocketAddr;

use ureq::http::{HeaderMap, Request};

use super::{Json, PATIENCE, Value, assert_like, json};

/// Something that answers HTTP.
pub trait Http {
    /// Where the next request goes.
    fn address(&self) -> SocketAddr;

    fn get(&self, path: &str) -> Reply {
        self.request("GET", path, &[], "")
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        self.request("POST", path, &[], &body.to_string())
    }

    fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        let mut request = Request::builder().method(method).uri(format!("http://{}{path}", self.address()));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let answer = match method {
            "POST" if headers.iter().any(|(name, _)| *name == "content-type") => {
                agent.run(request.body(body).unwrap())
            }
            "POST" | "PATCH" => {
                agent.run(request.header("content-type", "application/json").body(body).unwrap())
            }
            _ => agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = answer.unwrap_or_else(|error| panic!("{method} {path}: {error}")).into_parts();
        Reply { status: head.status.as_u16(), headers: head.headers, body: body.read_to_vec().unwrap() }
    }
}

pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
    headers: HeaderMap,
}

impl Reply {
    /// Empty if it is absent.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// All the values of a header that may be repeated.
    pub fn headers(&self, name: &str) -> Vec<&str> {
        self.headers.get_all(name).iter().map(|value| value.to_str().unwrap()).collect()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        assert!(self.header("content-type").starts_with("application/json"), "not JSON: {}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The rows of a CSV file, each as an object of texts.
    pub fn csv(&self) -> Value {
        let mut table = csv::Reader::from_reader(&self.body[..]);
        let columns = table.headers().unwrap().clone();
        table.records().map(|row| columns.iter().zip(&row.unwrap()).collect::<Value>()).collect()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.json(200)
    }

    /// Checks that this is an error in the protocol's form, and gives its sentence.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        let error = self.json(status);
        assert_like(&error, json!({"type": "error", "code": code}));
        assert!(error["message"].text().contains(' '), "{error} holds no sentence");
        error["message"].text().to_owned()
    }

    /// Bad input may be a 400 or a 422.
    #[track_caller]
    pub fn invalid(&self, code: &str) -> String {
        self.refused(if self.status == 400 { 400 } else { 422 }, code)
    }
}
