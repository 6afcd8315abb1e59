//! `bind MODULE.wasm DIR`: does what `wasm-bindgen --target nodejs` does. That tool takes far longer
//! to install, and its version would have to be matched to the module's by hand.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &Vec::from_iter(env::args_os().skip(1))[..] else {
        return Err("usage: bind MODULE.wasm DIR".into());
    };
    Ok(Bindgen::new().input_path(module).nodejs(true)?.generate(folder)?)
}
