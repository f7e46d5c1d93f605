//! The compression and the base64 in which the sites pack an answer.

use anyhow::{Result, anyhow};
use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::submission::sidecar::SOURCE_LIMIT;
use crate::text::MIB;

/// Decodes base64 in any of the alphabets that the sites use, padded or not.
pub fn from_base64(text: &str) -> Result<Vec<u8>> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let kept = text.bytes().filter(|b| !b.is_ascii_whitespace());
    let standard = kept.map(|byte| match byte {
        b'@' | b'-' => b'+',
        b'_' => b'/',
        other => other,
    });
    GeneralPurpose::new(&STANDARD, LENIENT)
        .decode(standard.collect::<Vec<u8>>())
        .map_err(|_| anyhow!("it is damaged or cut short (not base64)"))
}

pub fn inflate(base64: &str) -> Result<Vec<u8>> {
    let limit = SOURCE_LIMIT as usize;
    decompress_to_vec_with_limit(&from_base64(base64)?, limit).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput {
            anyhow!("it inflates past the limit of {} MiB", SOURCE_LIMIT / MIB)
        } else {
            anyhow!("it is damaged or cut short (it does not inflate)")
        }
    })
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, 9)
}

pub fn text(field: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(field.as_ref()).into_owned()
}
