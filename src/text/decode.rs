//! Turning bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector is slow, and learns nothing from ASCII. It gets so many bytes past the first that is not.
const SAMPLE: usize = 1 << 18;

/// The text, the encoding that it was read in, and whether any bytes were invalid and became `�`.
///
/// A byte-order mark decides the encoding. Without one it is `named`, or else the library's guess.
pub fn decode<'a>(
    bytes: &'a [u8],
    named: Option<&'static Encoding>,
) -> (Cow<'a, str>, &'static Encoding, bool) {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        detector.feed(&bytes[..end], end == bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    };
    named.unwrap_or_else(guess).decode(bytes)
}
