//! A GPU that fails, by way of a stand-in for the Vulkan loader.

use crate::{Finish, Folder, assert_failed, succeeded};
use std::process::{Command, Output};

/// Has `command` use the stand-in, which is built in `folder`.
fn through_stand_in(folder: &Folder, command: &mut Command) {
    if !folder.path("libvulkan.so.1").exists() {
        let cc = |arguments: &str| folder.tool("cc", arguments);
        let real = succeeded(cc("-print-file-name=libvulkan.so.1").finish());
        folder.write("faulty.c", include_str!("../fixtures/faulty_vulkan.c"));
        let mut compile = cc("-shared -fPIC faulty.c -o libvulkan.so.1 -ldl");
        succeeded(compile.arg(format!("-DREAL_LOADER=\"{}\"", real.trim())).finish());
    }
    command.env("LD_LIBRARY_PATH", folder.path("")).env("WGPU_BACKEND", "vulkan");
}

/// Makes the GPU of `command` fail at some call after the file `fault` has appeared in `folder`.
pub fn sabotage(folder: &Folder, command: &mut Command, fault: &str, after: u32) {
    through_stand_in(folder, command);
    command.env("FAULT", fault).env("FAULT_FILE", folder.path("fault")).env("FAULT_AFTER", after.to_string());
}

/// Gives `command` a graphics card whose compiler gets one kernel wrong, and a cache of its own.
pub fn miscompile(folder: &Folder, command: &mut Command, kernel: &str) {
    through_stand_in(folder, command);
    command.env("ADAPTER_CLASS", "discrete").env("WRONG_KERNEL", kernel).env("LP_NATIVE_VECTOR_WIDTH", "256");
    command.env("XDG_CACHE_HOME", folder.path("cache")).env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
}

fn with_wrong(kernel: &str, folder: &Folder, arguments: &str) -> Output {
    let mut command = folder.command(arguments);
    miscompile(folder, &mut command, kernel);
    command.finish()
}

#[test]
#[ignore = "needs Vulkan and a C compiler; scripts/check runs it"]
fn a_lost_device_or_dropped_work_is_an_error_and_writes_nothing() {
    for (fault, message) in [("lose", "lost"), ("drop", "dropped")] {
        for after in [0, 1, 2, 5, 6] {
            let folder = Folder::new();
            folder.write("fault", "");
            let mut command =
                folder.command("run --size 300 --edges torus -g 100 --engine gpu --csv log.csv -o out.rle");
            sabotage(&folder, &mut command, fault, after);
            let output = command.finish();
            assert_failed(&output, 1, message);
            assert!(!String::from_utf8_lossy(&output.stderr).contains("panicked"));
            assert_eq!(folder.names(), ["fault", "faulty.c", "libvulkan.so.1"]);
        }
    }
}

#[test]
#[ignore = "needs Vulkan and a C compiler; scripts/check runs it"]
fn a_wrong_kernel_gives_way_to_a_plainer_one_and_is_remembered() {
    for (kernel, options) in [("leap_slabs", "--rule HighLife"), ("leap_subgroups", "--shape subgroups-8x8x32")] {
        let folder = Folder::new();
        let run = format!("run --size 300 -g 130 --verify {options}");
        // The second time nothing is wrong, so only the cache can know.
        for wrong in [kernel, "nothing"] {
            let output = with_wrong(wrong, &folder, &run);
            let said = String::from_utf8_lossy(&output.stderr).into_owned();
            assert_eq!(said.matches("gives wrong cells").count(), 1, "{said}");
            assert!(succeeded(output).contains("Every cell agrees"));
        }
        let mut updated = folder.command(&run);
        miscompile(&folder, &mut updated, "nothing");
        let output = updated.env("ADAPTER_CLASS", "integrated").finish();
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("wrong"));
    }
}

#[test]
#[ignore = "needs Vulkan and a C compiler; scripts/check runs it"]
fn with_no_right_kernel_left_nothing_is_run_or_written() {
    let folder = Folder::new();
    assert_failed(
        &with_wrong("evolve", &folder, "run glider -g 3 --engine gpu -o out.rle"),
        1,
        "even with the plainest kernel",
    );
    assert!(!folder.path("out.rle").exists());
}

#[test]
#[ignore = "needs Vulkan and a C compiler; scripts/check runs it"]
fn check_names_the_cases_that_a_wrong_kernel_fails() {
    let output = with_wrong("evolve_range", &Folder::new(), "check --json");
    assert_failed(&output, 1, "failed 2 of the checks");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["adapter"].as_str().unwrap().contains("discrete"));
    let checks = report["checks"].as_array().unwrap();
    assert!(checks.len() > 40);
    for check in checks {
        assert_eq!(check["passed"], !check["name"].as_str().unwrap().starts_with("Larger than Life"), "{check}");
    }
}
