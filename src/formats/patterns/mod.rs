//! One module for each format of patterns.

pub mod apgcode;
pub mod json;
pub mod lif;
pub mod macrocell;
mod matrix;
pub mod mcell;
pub mod pbm;
pub mod picture;
pub mod plaintext;
pub mod rle;
pub mod table;

pub use apgcode::{catagolue_path, is_apgcode};
pub use picture::PICTURE_EXTENSIONS;
