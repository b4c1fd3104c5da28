//! `bfs01-bindgen MODULE FOLDER` writes the JavaScript glue of a compiled module.
//!
//! wasm-bindgen's command must have the very version of its crate. This one shares a lock file with
//! the binding, so it always does, and there is nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &args[..] else {
        return Err("usage: bfs01-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("bfs01").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
