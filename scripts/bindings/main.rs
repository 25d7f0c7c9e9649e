//! Turns a WebAssembly module into `lifeshift.js` and `lifeshift_bg.wasm` in a folder.
//!
//! The generator must have exactly the version of `wasm-bindgen` that the module was built with, which `Cargo.lock`
//! sees to.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: lifeshift-bindings MODULE FOLDER".into()) };
    let mut generator = Bindgen::new();
    generator.input_path(module).web(true)?.omit_default_module_path(false);
    Ok(generator.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
