//! Facts about an adapter that are kept between runs. They can all be found again, so a missing or damaged file counts
//! as unknown.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::device::Gpu;
use crate::error::Result;
use crate::files::AtomicFile;
use crate::platform::cache_folder;

/// Each fact has a file of its own, so that programs that run side by side cannot undo each other's.
#[derive(Clone)]
pub struct Cache {
    folder: Option<PathBuf>,
    /// The adapter, its driver and this program's version. A fact holds only while these stay the same.
    owner: String,
}

impl Cache {
    /// Uses the platform's usual folder, except in unit tests, which must not touch the user's files.
    pub fn of(gpu: &Gpu) -> Self {
        Self::in_folder(cache_folder().filter(|_| !cfg!(test)).map(|folder| folder.join("adapters")), gpu)
    }

    pub fn in_folder(folder: Option<PathBuf>, gpu: &Gpu) -> Self {
        let info = &gpu.info;
        let system = match info.backend {
            // Metal's driver is part of the system and has no version of its own.
            wgpu::Backend::Metal => macos_version(),
            // DirectX compiles with DXC if it finds that, and else with FXC. The features tell the two apart.
            wgpu::Backend::Dx12 => format!("{:?} {:?}", gpu.adapter.features(), wgpu::Dx12Compiler::from_env()),
            _ => String::new(),
        };
        let owner = format!(
            "{} {} {:x}:{:x} {} {} {} {system} {}",
            info.name,
            info.backend,
            info.vendor,
            info.device,
            info.driver,
            info.driver_info,
            info.subgroup_min_size,
            env!("CARGO_PKG_VERSION")
        );
        Self { folder, owner }
    }

    fn path_of(&self, subject: &str) -> Option<PathBuf> {
        let mut hasher = DefaultHasher::new();
        (&self.owner, subject).hash(&mut hasher);
        Some(self.folder.as_ref()?.join(format!("{:016x}.json", hasher.finish())))
    }

    pub fn read<T: DeserializeOwned>(&self, subject: &str) -> Option<T> {
        serde_json::from_slice(&std::fs::read(self.path_of(subject)?).ok()?).ok()
    }

    pub fn write(&self, subject: &str, fact: &impl Serialize) {
        if let Err(error) = self.try_to_write(subject, fact) {
            log::info!("could not write to the cache: {error}");
        }
    }

    fn try_to_write(&self, subject: &str, fact: &impl Serialize) -> Result<()> {
        let (Some(folder), Some(path)) = (&self.folder, self.path_of(subject)) else { return Ok(()) };
        std::fs::create_dir_all(folder)?;
        let mut file = AtomicFile::create(&path)?;
        serde_json::to_writer(&mut file, fact).map_err(std::io::Error::from)?;
        file.commit()
    }
}

fn macos_version() -> String {
    std::fs::read_to_string("/System/Library/CoreServices/SystemVersion.plist").unwrap_or_default()
}
