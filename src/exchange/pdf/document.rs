//! Loading a PDF within limits. Each value takes over a hundred bytes in memory, however short it is.

use std::cell::Cell;

use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId};

use crate::exchange::PdfError;

const MOST_BYTES: usize = 32 << 20;
/// Of all the streams that hold objects, together.
const MOST_UNPACKED: usize = 16 << 20;
const MOST_VALUES: usize = 1_000_000;
pub const MOST_FIELDS: usize = 20_000;
pub const MOST_PAGES: usize = 200;

thread_local! {
    /// How many more bytes and values the file being loaded may unpack to, or `None` once it has too
    /// many. The library's filter is a plain function, which can be handed nothing.
    static ROOM: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

/// The document, and how many of its fields are too damaged to read.
pub fn load(bytes: &[u8]) -> Result<(Document, usize), PdfError> {
    let listed = load_objects(bytes, false);
    // A file that a program has edited carelessly may list its objects in the wrong places.
    match listed {
        Ok((_, 0)) | Err(PdfError::TooLarge | PdfError::Locked) => listed,
        _ => {
            drop(listed);
            load_objects(bytes, true)
        }
    }
}

/// With `scans`, each object is looked for, and the file's own list of their places is not trusted.
fn load_objects(bytes: &[u8], scans: bool) -> Result<(Document, usize), PdfError> {
    let values = (bytes.len() <= MOST_BYTES).then(|| MOST_VALUES.checked_sub(count_values(bytes)));
    ROOM.set(Some((MOST_UNPACKED, values.flatten().ok_or(PdfError::TooLarge)?)));
    let options = LoadOptions {
        filter: Some(within_room),
        max_decompressed_size: Some(MOST_UNPACKED),
        force_reconstruct: scans,
        ..LoadOptions::default()
    };
    let document = match Document::load_mem_with_options(bytes, options) {
        _ if ROOM.get().is_none() => Err(PdfError::TooLarge),
        Ok(document) if document.page_iter().next().is_some() && !document.is_encrypted() => {
            Ok(document)
        }
        Ok(document) if !document.is_encrypted() => Err(PdfError::Damaged),
        Ok(_) | Err(Error::Decryption(_) | Error::InvalidPassword) => Err(PdfError::Locked),
        Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => {
            Err(PdfError::TooLarge)
        }
        Err(_) => Err(PdfError::Damaged),
    }?;
    let pages =
        document.page_iter().take(MOST_PAGES).filter_map(|id| document.get_dictionary(id).ok());
    let listed =
        pages.filter_map(|page| page.get_deref(b"Annots", &document).ok()?.as_array().ok());
    let lost = listed
        .flatten()
        .take(MOST_FIELDS)
        .filter(|widget| document.dereference(widget).is_err())
        .count();
    Ok((document, lost))
}

/// No fewer than there are: each place at which a name, a text, a list or a number could start.
fn count_values(bytes: &[u8]) -> usize {
    let starts = |pair: &&[u8]| {
        matches!(pair[1], b'/' | b'(' | b'[' | b'<')
            || matches!(pair[0], 0 | b'\t'..=b'\r' | b' ')
                && matches!(pair[1], b'0'..=b'9' | b'-' | b'+' | b'.' | b't' | b'f' | b'n')
    };
    bytes.windows(2).filter(starts).count()
}

/// Sees each object before a stream of further objects is unpacked.
fn within_room(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    let (bytes, values) = ROOM.get()?;
    match object {
        Object::Stream(stream) if stream.dict.has_type(b"ObjStm") => {
            let room = match stream.get_plain_content_with_limit(bytes) {
                Ok(plain) => {
                    bytes.checked_sub(plain.len()).zip(values.checked_sub(count_values(&plain)))
                }
                Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => None,
                Err(_) => Some((bytes, values)),
            };
            ROOM.set(room);
            room.map(|_| (id, object.clone()))
        }
        _ => Some((id, object.clone())),
    }
}
