//! A GPU that fails, by way of a stand-in for the Vulkan loader.

use crate::{Folder, assert_failed, succeeded};
use std::process::Command;

/// Makes the GPU of `command` fail at some call after the file `fault` has appeared in `folder`.
pub fn sabotage(folder: &Folder, command: &mut Command, fault: &str, after: u32) {
    let cc = |arguments: &str| folder.tool("cc", arguments);
    let real = succeeded(cc("-print-file-name=libvulkan.so.1").output().unwrap());
    folder.write("faulty.c", include_str!("../fixtures/faulty_vulkan.c"));
    let mut compile = cc("-shared -fPIC faulty.c -o libvulkan.so.1 -ldl");
    succeeded(compile.arg(format!("-DREAL_LOADER=\"{}\"", real.trim())).output().unwrap());
    command.env("LD_LIBRARY_PATH", folder.path("")).env("WGPU_BACKEND", "vulkan");
    command.env("FAULT", fault).env("FAULT_FILE", folder.path("fault")).env("FAULT_AFTER", after.to_string());
}

#[test]
#[ignore = "needs Vulkan and a C compiler; scripts/test runs it"]
fn a_lost_device_or_dropped_work_is_an_error_and_writes_nothing() {
    for (fault, message) in [("lose", "lost"), ("drop", "dropped")] {
        for after in [0, 1, 2, 5, 6] {
            let folder = Folder::new();
            folder.write("fault", "");
            let mut command = folder.command("run --size 300 --edges torus -g 100 --csv log.csv -o out.rle");
            sabotage(&folder, &mut command, fault, after);
            let output = command.output().unwrap();
            assert_failed(&output, 1, message);
            assert!(!String::from_utf8_lossy(&output.stderr).contains("panicked"));
            assert_eq!(folder.names(), ["fault", "faulty.c", "libvulkan.so.1"]);
        }
    }
}
