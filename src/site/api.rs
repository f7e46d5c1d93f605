//! Makes one request to the Stack Exchange API, and opens the wrapper that every reply comes in.

use std::env;
use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::text::MIB;
use crate::visible::excerpt;

const ADDRESS: &str = "https://api.stackexchange.com/2.3";
/// Of a reply, both as it is sent and unpacked. The site's longest post is far shorter.
const REPLY_LIMIT: u64 = 4 * MIB;
const BY_HAND: &str = "copy the post into a file, and give that in place of its address";

#[derive(Deserialize)]
struct Wrapper<T> {
    items: Option<Vec<T>>,
    error_message: Option<String>,
    backoff: Option<u64>,
    quota_remaining: Option<u64>,
}

/// The question or the answer with this number. No command calls one method twice, so a `backoff`,
/// which holds for one method, is passed on to the user.
pub fn get<T: DeserializeOwned>(kind: &str, id: u64, warnings: &mut Vec<String>) -> Result<T> {
    let api = env::var("JUDGE_API").unwrap_or_else(|_| ADDRESS.to_owned());
    let api = api.trim_end_matches('/');
    let (status, reply) = download(&format!("{api}/{kind}s/{id}?site=codegolf&filter=withbody"))
        .with_context(|| format!("cannot read from {api}; if you are offline, {BY_HAND}"))?;
    let reply: Wrapper<T> = serde_json::from_slice(&reply)
        .with_context(|| format!("{api} gave the status {status} and no post; {BY_HAND}"))?;
    if let Some(message) = reply.error_message {
        let message = html_escape::decode_html_entities(&message);
        bail!("the site refused: {}; {BY_HAND}", excerpt(&*message, 200));
    }
    let wait = |seconds| format!("the site asks you to wait {seconds} s before the next download");
    warnings.extend(reply.backoff.map(wait));
    let quota = reply.quota_remaining.filter(|&left| left < 10);
    warnings.extend(quota.map(|left| format!("requests that the site still allows today: {left}")));
    let post = reply.items.into_iter().flatten().next();
    post.with_context(|| format!("the site has no {kind} {id}; it may have been deleted"))
}

/// A reply's status, and its body unpacked.
fn download(url: &str) -> Result<(u16, Vec<u8>)> {
    #[expect(
        deprecated,
        reason = "the other provider takes minutes to build, and posts are public"
    )]
    let provider = rustls::crypto::ring::default_provider();
    // This fails only if a provider is in place already.
    _ = provider.install_default();
    let request = ureq::get(url).header("Accept-Encoding", "gzip").config();
    let request = request.timeout_global(Some(Duration::from_secs(30)));
    let reply = request.http_status_as_error(false).build().call()?;
    let status = reply.status().as_u16();
    let body = within_limit(reply.into_body().into_reader())?;
    // As the API's manual says, a proxy may drop `Content-Encoding`, and an error may come unpacked.
    match body.starts_with(&[0x1f, 0x8b]) {
        true => Ok((status, within_limit(GzDecoder::new(&body[..]))?)),
        false => Ok((status, body)),
    }
}

fn within_limit(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = reader.take(REPLY_LIMIT + 1).read_to_end(&mut bytes)? as u64;
    ensure!(size <= REPLY_LIMIT, "the reply is over the limit of 4 MiB");
    Ok(bytes)
}
