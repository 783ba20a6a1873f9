//! The OpenAPI 3.1 document, made from the table of routes and the library's table of options.

use hyper::Method;
use quarterturn::PictureFormat;
use quarterturn::named::Takes;
use serde_json::{Value, json};

use super::fields::{Field, Kind, REFUSAL};
use super::reply::Object;
use super::routes::{ROUTES, Route};
use super::{assets, stream};

const REFUSALS: [(&str, &str); 7] = [
    ("400", "The request is malformed, or its options do not go together"),
    ("403", "The Host or Origin is foreign, or the token is missing"),
    ("408", "The body did not arrive in time"),
    ("413", "The request is beyond a limit on size"),
    ("422", "The cube is unreadable or impossible, or the search reached a limit without a solution"),
    ("429", "There are too many long searches"),
    ("503", "The server is too busy, or lacks the memory for this search"),
];

pub fn document() -> Value {
    let path = |route: &Route| {
        let method = route.method().as_str().to_lowercase();
        (format!("/api/{}", route.name), json!({method: operation(route)}))
    };
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Quarterturn", "version": env!("CARGO_PKG_VERSION")},
        // Relative to this document, so that it holds with a token too.
        "servers": [{"url": ".."}],
        "paths": ROUTES.iter().map(path).collect::<Object>(),
        "components": {"schemas": {"Refusal": object(REFUSAL)}},
    })
}

fn operation(route: &Route) -> Value {
    let mut content = json!({});
    if route.gives.is_empty() {
        let media_types = PictureFormat::ALL.into_iter().filter_map(|format| assets::media_type(format.name()));
        media_types.for_each(|media_type| content[media_type] = json!({}));
    } else {
        content["application/json"] = json!({"schema": object(route.gives)});
    }
    if route.fields().any(|field| field.name == "stream") {
        content[stream::MEDIA_TYPE] = json!({});
    }
    let mut responses = json!({"200": {"description": "The answer", "content": content}});
    for (status, description) in REFUSALS {
        let content = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}});
        responses[status] = json!({"description": description, "content": content});
    }
    let id = route.name.trim_end_matches(".json");
    let mut operation = json!({"operationId": id, "summary": route.summary, "responses": responses});
    if route.method() == Method::POST {
        operation["requestBody"] =
            json!({"required": true, "content": {"application/json": {"schema": request(route)}}});
    }
    operation
}

fn request(route: &Route) -> Value {
    let mut request = object(route.fields());
    for (name, option) in route.options() {
        let kind = match option.takes {
            Takes::Flag => schema(Kind::Flag),
            Takes::Count => schema(Kind::Count),
            Takes::Choice(names) => schema(Kind::Choice(names)),
            Takes::FileText => schema(Kind::Text),
            _ => json!({"type": ["string", "number"]}),
        };
        request["properties"][name] = described(kind, option.help);
    }
    request["additionalProperties"] = false.into();
    request
}

fn described(mut schema: Value, help: &str) -> Value {
    schema["description"] = help.into();
    schema
}

fn object<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Value {
    let (mut properties, mut required) = (Object::new(), Vec::new());
    for field in fields {
        properties.insert(field.name.into(), described(schema(field.kind), field.help));
        required.extend(field.is_required.then_some(field.name));
    }
    json!({"type": "object", "properties": properties, "required": required})
}

fn schema(kind: Kind) -> Value {
    match kind {
        Kind::Flag => json!({"type": "boolean"}),
        Kind::Count => json!({"type": "integer", "minimum": 0}),
        Kind::Number => json!({"type": "number"}),
        Kind::Text => json!({"type": "string"}),
        Kind::Choice(names) => json!({"type": "string", "enum": names()}),
        Kind::List(items) => json!({"type": "array", "items": schema(*items)}),
        Kind::Object(fields) => object(fields),
    }
}
