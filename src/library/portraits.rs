//! Scaled copies of the pictures that people choose for their characters.

use std::io::Cursor;
use std::path::Path;

use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use smol_str::{SmolStr, format_smolstr};

use super::{Error, Library, PictureError, TransferError};
use crate::store::{self, FileError};

const MEGABYTES: u64 = 20;
const MEGAPIXELS: u64 = 50;
/// Enough for a printed sheet.
const SIDE: u32 = 512;

/// A square picture.
#[derive(Clone, Debug)]
pub struct Portrait(RgbaImage);

impl Portrait {
    /// Reads a picture, turns it upright, and cuts and scales it to a square.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let picture = match store::read(path, MEGABYTES) {
            Ok(Some((bytes, _))) => Self::of(&bytes),
            Ok(None) => Err(PictureError::NoFile),
            Err(error) => match error.file_error() {
                Some(FileError::NotAFile) => Err(PictureError::NotAFile),
                Some(_) => Err(PictureError::TooLarge { megabytes: MEGABYTES }),
                None => return Err(error.into()),
            },
        };
        let file = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(picture.map_err(|why| TransferError::Portrait { file, why })?)
    }

    /// Like [`Portrait::open`], for a file's contents.
    pub(super) fn of(bytes: &[u8]) -> Result<Self, PictureError> {
        let picture = decode(bytes)?;
        let (width, height) = (picture.width(), picture.height());
        let side = width.min(height);
        // In a tall picture the face is usually near the top.
        let square = picture.crop_imm((width - side) / 2, (height - side) / 6, side, side);
        Ok(Self(shrink(square, SIDE).into_rgba8()))
    }

    pub fn scaled(self, side: u32) -> Self {
        Self(shrink(self.0.into(), side).into_rgba8())
    }

    /// What it is kept under.
    pub(super) fn name(&self) -> SmolStr {
        format_smolstr!("{:016x}.png", xxhash_rust::xxh3::xxh3_64(self.pixels()))
    }

    pub fn side(&self) -> u32 {
        self.0.width()
    }

    /// Red, green, blue and alpha bytes, row by row.
    pub fn pixels(&self) -> &[u8] {
        self.0.as_raw()
    }
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let too_large = PictureError::TooManyPixels { megapixels: MEGAPIXELS };
    let explain = |error: ImageError| match error {
        ImageError::Unsupported(_) => PictureError::UnknownFormat,
        ImageError::Limits(_) => too_large,
        _ => PictureError::Damaged,
    };
    let format = image::guess_format(bytes).map_err(explain)?;
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(explain)?;
    match decoder.dimensions() {
        (0, _) | (_, 0) => return Err(PictureError::Empty),
        (width, height) if u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000 => {
            return Err(too_large);
        }
        _ => {}
    }
    let orientation = decoder.orientation().ok();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    if let Some(orientation) = orientation {
        picture.apply_orientation(orientation);
    }
    Ok(picture)
}

fn shrink(square: DynamicImage, side: u32) -> DynamicImage {
    match square.width() {
        width if width <= side => square,
        // Averaging is far quicker than filtering, and as good when many pixels become one.
        width if width >= 3 * side => square.thumbnail_exact(side, side),
        _ => square.resize_exact(side, side, FilterType::CatmullRom),
    }
}

impl Library {
    /// Keeps a portrait, and gives the name to find it by. Portraits are never deleted, since a
    /// backup may need them; one picture is kept once however many characters use it.
    pub fn keep_portrait(&self, portrait: &Portrait) -> Result<SmolStr, Error> {
        let name = portrait.name();
        let mut png = Cursor::new(Vec::new());
        let encoded = portrait.0.write_to(&mut png, ImageFormat::Png);
        let (file, why) = (name.to_string(), PictureError::Damaged);
        encoded.map_err(|_| TransferError::Portrait { file, why })?;
        let path = self.folders.portraits().join(name.as_str());
        self.folders.prepare_for(&path)?;
        store::write_whole(&path, png.get_ref())?;
        Ok(name)
    }

    pub(super) fn has_portrait(&self, name: &str) -> bool {
        !name.contains('/') && self.folders.portraits().join(name).is_file()
    }

    pub(super) fn portrait_file(&self, name: &str) -> Option<Vec<u8>> {
        let read = self
            .has_portrait(name)
            .then(|| store::read(&self.folders.portraits().join(name), MEGABYTES));
        Some(read?.ok()??.0)
    }

    /// The kept portrait of that name. A roster file cannot name one outside the folder.
    pub fn portrait(&self, name: &str) -> Option<Portrait> {
        let inside = !name.contains('/');
        inside.then(|| Portrait::open(&self.folders.portraits().join(name)).ok())?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(bytes: &[u8]) -> PictureError {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let Err(Error::Transfer(TransferError::Portrait { why, .. })) = Portrait::open(file.path())
        else {
            panic!("not refused as a portrait")
        };
        why
    }

    #[test]
    fn a_picture_is_kept_as_a_small_square_whatever_its_file_is_called() {
        let (folder, library) = Library::scratch();
        let path = folder.path().join("photo.txt");
        image::RgbImage::new(520, 700).save_with_format(&path, ImageFormat::Png).unwrap();
        let name = library.keep_portrait(&Portrait::open(&path).unwrap()).unwrap();
        assert_eq!(library.portrait(&name).unwrap().0.dimensions(), (512, 512));
        assert!(library.portrait("../photo.txt").is_none());
    }

    #[test]
    fn a_picture_past_a_limit_is_refused_from_its_header() {
        // A GIF that claims 7,072 × 7,071 pixels and holds one.
        let gif = b"GIF89a\xA0\x1B\x9F\x1B\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
        assert_eq!(refusal(gif), PictureError::TooManyPixels { megapixels: 50 });
        assert_eq!(refusal(&vec![0; (20 << 20) + 1]), PictureError::TooLarge { megabytes: 20 });
    }

    #[test]
    fn a_file_that_is_no_whole_picture_is_refused() {
        assert_eq!(refusal(b"hello"), PictureError::UnknownFormat);
        assert_eq!(refusal(b"\x89PNG\r\n\x1a\n\0\0"), PictureError::Damaged);
    }
}
